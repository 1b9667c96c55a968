#include "compare/pyramid.hpp"

#include <algorithm>
#include <cmath>

#include <glm/matrix.hpp>

namespace skyproof::compare {
namespace {

constexpr int kSmallestLevelSide = 16;

/// Blurs with the binomial kernel 1 4 6 4 1 along both axes.
WeightedColours blurred(const WeightedColours& colours) {
    const auto [width, height] = colours.size;
    const auto binomial = [](const glm::vec4& a, const glm::vec4& b, const glm::vec4& c, const glm::vec4& d,
                             const glm::vec4& e) { return (a + e) * 0.0625F + (b + d) * 0.25F + c * 0.375F; };
    WeightedColours result(colours.size);
    std::vector<glm::vec4> row(width + 4);
    for (int y = 0; y < height; ++y) {
        const auto at = [&](int offset) { return &colours.at(0, std::clamp(y + offset, 0, colours.size.height - 1)); };
        const glm::vec4 *a = at(-2), *b = at(-1), *c = at(0), *d = at(1), *e = at(2);
        for (int x = 0; x < width; ++x) row[x + 2] = binomial(a[x], b[x], c[x], d[x], e[x]);
        row[0] = row[1] = row[2];
        row[width + 3] = row[width + 2] = row[width + 1];
        for (int x = 0; x < width; ++x)
            result.at(x, y) = binomial(row[x], row[x + 1], row[x + 2], row[x + 3], row[x + 4]);
    }
    return result;
}

WeightedColours halved(const WeightedColours& colours) {
    WeightedColours result({colours.size.width / 2, colours.size.height / 2});
    for (int y = 0; y < result.size.height; ++y) {
        for (int x = 0; x < result.size.width; ++x) {
            const glm::vec4 *upper = &colours.at(2 * x, 2 * y), *lower = &colours.at(2 * x, 2 * y + 1);
            result.at(x, y) = (upper[0] + upper[1] + lower[0] + lower[1]) * 0.25F;
        }
    }
    return result;
}

}  // namespace

WeightedColours shrunk(const Image& image, int factor, const Mask* mask) {
    WeightedColours result({image.size.width / factor, image.size.height / factor});
    const float share = 1.0F / float(factor * factor);
    const int width = result.size.width * factor;
    // Columns are summed first, since that is a loop over plain bytes.
    std::vector<std::uint32_t> sums(3 * std::size_t(width)), counts(width);
    for (int y = 0; y < result.size.height; ++y) {
        std::ranges::fill(sums, 0);
        std::ranges::fill(counts, mask != nullptr ? 0 : factor);
        for (int row = y * factor; row < (y + 1) * factor; ++row) {
            const auto* bytes = reinterpret_cast<const std::uint8_t*>(&image.at(0, row));
            if (mask == nullptr) {
                std::transform(sums.begin(), sums.end(), bytes, sums.begin(), std::plus{});
                continue;
            }
            for (int x = 0; x < width; ++x) {
                if (mask->at(x, row) == 0) continue;
                for (int i = 3 * x; i < 3 * x + 3; ++i) sums[i] += bytes[i];
                ++counts[x];
            }
        }
        for (int x = 0; x < result.size.width; ++x) {
            glm::ivec4 total(0);
            for (int i = x * factor; i < (x + 1) * factor; ++i) {
                total += glm::ivec4(sums[3 * i], sums[3 * i + 1], sums[3 * i + 2], counts[i]);
            }
            result.at(x, y) = glm::vec4(total) * glm::vec4(glm::vec3(share / 255), share);
        }
    }
    return result;
}

glm::dmat3 rayFromPixel(const Camera& camera) {
    const double focalLength = camera.focalLength();
    return {camera.pose.right() / focalLength, -camera.pose.up() / focalLength, camera.rayThrough({0, 0})};
}

Pyramid::Pyramid(const Image& picture, const Camera& camera, int shrink, const Mask* mask) {
    shrink = std::clamp(shrink, 1, std::min(picture.size.width, picture.size.height));
    const auto add = [&](const WeightedColours& colours) {
        glm::dmat3 rayFromLevel = rayFromPixel(camera);
        rayFromLevel[0] *= shrink;
        rayFromLevel[1] *= shrink;
        levels_.push_back({blurred(colours), camera.focalLength() / shrink, glm::inverse(rayFromLevel)});
        shrink *= 2;
    };
    add(shrunk(picture, shrink, mask));
    while (std::min(levels_.back().colours.size.width, levels_.back().colours.size.height) >= 2 * kSmallestLevelSide) {
        add(halved(levels_.back().colours));
    }
}

const PyramidLevel& Pyramid::nearest(double focalLength) const {
    return *std::ranges::min_element(
        levels_, {}, [&](const PyramidLevel& level) { return std::abs(std::log(level.focalLength / focalLength)); });
}

}  // namespace skyproof::compare
