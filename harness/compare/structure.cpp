#include "compare/structure.hpp"

#include <algorithm>
#include <cmath>

#include <glm/geometric.hpp>

namespace skyproof::compare {
namespace {

/// About how many samples the finest level has, and the fewest that the coarsest may have.
constexpr double kMostSamples = 60'000, kFewestSamples = 150;
/// A level has one sample for every two pixels of the pyramid level that it reads, along either axis.
constexpr int kPixelsPerSample = 2;
/// Contrast is relative to brightness plus this, which keeps the noise of dark parts from passing for edges.
constexpr float kDarkness = 0.1F;
/// Edges count in full from about this many times the picture's mean contrast.
constexpr float kSaturation = 0.35F;
/// The contrast of 8-bit rounding noise, which is not amplified even in a picture that has nothing stronger.
constexpr float kFaintestContrast = 0.004F;
/// Edges are correlated in square blocks of this many samples a side. One with under `kBlankVariance` is blank.
constexpr int kBlockSide = 8;
constexpr double kBlankVariance = 0.001 * kBlockSide * kBlockSide;

/// A pyramid level, and the homography from the matcher's samples to its pixels.
struct Projection {
    const WeightedColours* colours;
    glm::mat3 pixelFromSample;

    bool sample(float column, float row, glm::vec4& colour) const {
        const glm::vec3 p = pixelFromSample[0] * column + pixelFromSample[1] * row + pixelFromSample[2];
        const auto [width, height] = colours->size;
        if (!(p.z > 0 && p.x >= 0 && p.y >= 0 && p.x <= p.z * float(width) && p.y <= p.z * float(height))) return false;
        const float inverse = 1 / p.z;
        const float x = std::max(p.x * inverse - 0.5F, 0.0F), y = std::max(p.y * inverse - 0.5F, 0.0F);
        const int left = int(x), top = int(y), right = std::min(left + 1, width - 1);
        const glm::vec4 *upper = &colours->at(0, top), *lower = &colours->at(0, std::min(top + 1, height - 1));
        const float across = x - float(left), down = y - float(top);
        const glm::vec4 above = upper[left] + (upper[right] - upper[left]) * across;
        const glm::vec4 below = lower[left] + (lower[right] - lower[left]) * across;
        colour = above + (below - above) * down;
        return true;
    }
};

EdgeField edgesOf(WeightedColours colours) {
    for (glm::vec4& colour : colours.pixels) colour = colour.w > 0.5F ? colour * (1 / colour.w) : glm::vec4(0);

    // First the structure tensor of all three channels, so that an edge between equally bright colours counts too.
    const auto [width, height] = colours.size;
    EdgeField edges(colours.size, {0, 0, -1});
    float totalContrast = 0, count = 0;
    for (int y = 1; y + 1 < height; ++y) {
        const glm::vec4 *above = &colours.at(0, y - 1), *row = &colours.at(0, y), *below = &colours.at(0, y + 1);
        for (int x = 1; x + 1 < width; ++x) {
            const glm::vec4 around = row[x - 1] + row[x + 1] + above[x] + below[x];
            if (around.w < 3.5F) continue;
            const float scale = 1 / ((around.r + around.g + around.b) * (1.0F / 12) + kDarkness);
            const glm::vec3 across = glm::vec3(row[x + 1] - row[x - 1]), down = glm::vec3(below[x] - above[x]);
            const float xx = glm::dot(across, across), yy = glm::dot(down, down), xy = glm::dot(across, down);
            edges.at(x, y) = glm::vec3(xx - yy, 2 * xy, xx + yy) * (scale * scale);
            totalContrast += std::sqrt(xx + yy) * scale;
            ++count;
        }
    }
    const float knee = std::max(kSaturation * totalContrast / std::max(count, 1.0F), kFaintestContrast);
    for (glm::vec3& edge : edges.pixels) {
        edge = edge.z < 0 ? glm::vec3(0) : glm::vec3(glm::vec2(edge) * (1 / (edge.z + knee * knee)), 1);
    }
    return edges;
}

/// The central moments of two edge fields, over the pixels of a block that count in both.
struct Moments {
    double covariance = 0, firstVariance = 0, secondVariance = 0;
};

Moments momentsIn(Region block, const EdgeField& first, const EdgeField& second) {
    glm::vec2 sumA(0), sumB(0);
    float ab = 0, aa = 0, bb = 0, count = 0;
    for (int y = block.y; y < block.y + block.height; ++y) {
        for (int x = block.x; x < block.x + block.width; ++x) {
            const float counts = first.at(x, y).z * second.at(x, y).z;
            const glm::vec2 a = glm::vec2(first.at(x, y)) * counts, b = glm::vec2(second.at(x, y)) * counts;
            sumA += a;
            sumB += b;
            ab += glm::dot(a, b);
            aa += glm::dot(a, a);
            bb += glm::dot(b, b);
            count += counts;
        }
    }
    if (count == 0) return {};
    return {ab - glm::dot(sumA, sumB) / count, aa - glm::dot(sumA, sumA) / count, bb - glm::dot(sumB, sumB) / count};
}

/// The root mean square of the blocks' correlations, with their signs. Taking out each block's mean stops two
/// landscapes from agreeing merely because their edges are level, and squaring lets a few blocks that match well, such
/// as a skyline over a missing forest, outweigh many that match a little by chance.
double correlation(const EdgeField& first, const EdgeField& second) {
    const auto [width, height] = first.size;
    double agreement = 0, firstContent = 0, secondContent = 0;
    for (int y = 0; y < height; y += kBlockSide) {
        for (int x = 0; x < width; x += kBlockSide) {
            const Region block{x, y, std::min(kBlockSide, width - x), std::min(kBlockSide, height - y)};
            const auto [ab, aa, bb] = momentsIn(block, first, second);
            agreement += ab * std::abs(ab) / ((aa + kBlankVariance) * (bb + kBlankVariance));
            firstContent += aa * aa / ((aa + kBlankVariance) * (aa + kBlankVariance));
            secondContent += bb * bb / ((bb + kBlankVariance) * (bb + kBlankVariance));
        }
    }
    const double most = std::sqrt(firstContent * secondContent);
    return most > 1e-6 ? std::copysign(std::sqrt(std::min(std::abs(agreement) / most, 1.0)), agreement) : 0;
}

}  // namespace

StructureMatcher::StructureMatcher(const Image& screenshot, const Selection& selection) : size_(screenshot.size) {
    const Mask mask = selection.resolve(size_);
    bounds_ = boundsOf(mask);
    const double area = double(bounds_.width) * bounds_.height;
    const int shrink = std::max(1, int(std::lround(std::sqrt(area / kMostSamples) / kPixelsPerSample)));
    // Any pose will do, as long as the screenshot is looked at from its own.
    const Camera camera{.size = size_};
    const Pyramid pyramid(screenshot, camera, shrink, selection.isWhole() ? nullptr : &mask);
    for (int stride = shrink * kPixelsPerSample; levels_.empty() || area / stride / stride >= kFewestSamples;
         stride *= 2) {
        levels_.push_back({stride, {}});
        levels_.back().edges = edgesIn({&pyramid, 1}, camera.pose, levels() - 1);
    }
}

double StructureMatcher::focalLengthFor(int level, Degrees fov) const {
    return Camera{.pose = {.fov = fov}, .size = size_}.focalLength() * kPixelsPerSample / levels_[level].stride;
}

Degrees StructureMatcher::sampleAngle(int level, Degrees fov) const {
    return degreesFromRadians(std::atan(kPixelsPerSample / focalLengthFor(level, fov)));
}

int StructureMatcher::levelWith(double samples) const {
    const auto ratio = [&](const Level& level) {
        return std::abs(std::log(double(level.edges.size.area()) / samples));
    };
    return int(std::ranges::min_element(levels_, {}, ratio) - levels_.begin());
}

glm::dmat3 StructureMatcher::pixelFromSample(int level) const {
    const int stride = levels_[level].stride;
    return {{stride, 0, 0}, {0, stride, 0}, {bounds_.x + stride / 2, bounds_.y + stride / 2, 1}};
}

EdgeField StructureMatcher::edgesIn(std::span<const Pyramid> pictures, const Pose& pose, int level) const {
    return edgesOf(resample(pictures, pose, level));
}

Pyramid StructureMatcher::prepare(const Image& picture, const Camera& camera, Degrees fov) const {
    return {picture, camera, int(std::lround(camera.focalLength() / focalLengthFor(0, fov)))};
}

WeightedColours StructureMatcher::resample(std::span<const Pyramid> pictures, const Pose& pose, int level) const {
    const int stride = levels_[level].stride;
    const glm::dmat3 rayFromSample = rayFromPixel({.pose = pose, .size = size_}) * pixelFromSample(level);
    std::vector<Projection> projections;
    for (const Pyramid& pyramid : pictures) {
        const PyramidLevel& source = pyramid.nearest(focalLengthFor(level, pose.fov));
        projections.push_back({&source.colours, glm::mat3(source.pixelFromRay * rayFromSample)});
    }

    WeightedColours colours({bounds_.width / stride, bounds_.height / stride});
    std::size_t current = 0;  // The picture that held the last sample most likely holds the next.
    for (int row = 0; row < colours.size.height; ++row) {
        for (int column = 0; column < colours.size.width; ++column) {
            for (std::size_t tried = 0; tried < projections.size(); ++tried) {
                if (projections[current].sample(float(column), float(row), colours.at(column, row))) break;
                current = (current + 1) % projections.size();
            }
        }
    }
    return colours;
}

double StructureMatcher::mismatch(std::span<const Pyramid> pictures, const Pose& pose, int level) const {
    return 1 - correlation(edges(level), edgesIn(pictures, pose, level));
}

double StructureMatcher::mismatch(std::span<const Pyramid> pictures, const Pose& pose) const {
    double total = 0;
    for (int level = 0; level < levels(); ++level) total += mismatch(pictures, pose, level);
    return total / levels();
}

}  // namespace skyproof::compare
