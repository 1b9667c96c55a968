#include "sweep/alignment.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <numeric>
#include <random>

#include "compare/parallel.hpp"

namespace skyproof::sweep {
namespace {

using compare::EdgeField, compare::kPatchSide;

/// About how many patches a picture is cut into, unless they would overlap by more than half.
constexpr double kPatchCount = 500;
/// A patch with less edge than this, on average, is blank.
constexpr double kFaintestPatch = 0.08;
/// Every patch is looked for at least this many samples away, so that a narrow search cannot force it to agree.
constexpr double kLeastShift = 4;
/// A miss of one standard deviation, as a share of a peak's width.
constexpr double kPeakSigma = 0.35;
/// How many cameras are solved from random patches, and how many of the best are then fitted to all patches.
constexpr std::size_t kSampledCameras = 600, kOptimisedCameras = 12;
/// The misses that are forgiven, in standard deviations: of a camera from three patches, in each round of fitting it to
/// all of them, and in the end.
constexpr double kRoughSigmas = 4, kFinalSigmas = 2;
constexpr std::array kFittingSigmas{4.0, 3.0, 2.0, 1.0, 1.0};
/// A patch agrees with a camera if its best match correlates this well, within this many standard deviations.
constexpr double kAgreeingCorrelation = 0.5, kAgreeingSigmas = 1.5;
/// A fit bends towards chance matches of the nearest patches, so this many do not count towards fixing the eye.
constexpr std::size_t kNearestDistrusted = 8;

/// One over the depth at each sample of a level; 0 for sky. An outline moves with what is in front, so each sample
/// takes the nearest surface that its edge can come from.
Raster<float> nearnessOf(const Raster<float>& depth, const glm::dmat3& depthPixelFromSample, Size samples) {
    Raster<float> nearness(samples);
    for (int y = 0; y < samples.height; ++y) {
        for (int x = 0; x < samples.width; ++x) {
            const glm::ivec2 pixel(glm::floor(depthPixelFromSample * glm::dvec3(x, y, 1)));
            if (pixel.x < 0 || pixel.y < 0 || pixel.x >= depth.size.width || pixel.y >= depth.size.height) continue;
            const float yards = depth.at(pixel.x, pixel.y);
            if (yards <= 0) continue;
            for (int row = std::max(y - 1, 0); row <= std::min(y + 1, samples.height - 1); ++row) {
                for (int column = std::max(x - 1, 0); column <= std::min(x + 1, samples.width - 1); ++column)
                    nearness.at(column, row) = std::max(nearness.at(column, row), 1 / yards);
            }
        }
    }
    return nearness;
}

/// The point that a patch stands for.
struct Anchor {
    glm::dvec2 sample{};
    double depthYards = 0;
};

/// The median depth of a patch's edges, and the middle of those at about that depth. None if the patch is blank, is cut
/// off, or shows mostly sky, whose clouds are never where the screenshot's are.
std::optional<Anchor> anchorOf(const EdgeField& edges, const Raster<float>& nearness, glm::ivec2 corner) {
    struct Edge {
        glm::dvec2 sample;
        double nearness, weight;
    };
    std::vector<Edge> all;
    double total = 0;
    for (int y = corner.y; y < corner.y + kPatchSide; ++y) {
        for (int x = corner.x; x < corner.x + kPatchSide; ++x) {
            if (edges.at(x, y).z == 0) return std::nullopt;
            all.push_back({{x, y}, nearness.at(x, y), glm::length(glm::vec2(edges.at(x, y)))});
            total += all.back().weight;
        }
    }
    if (total < kFaintestPatch * double(all.size())) return std::nullopt;
    std::ranges::stable_sort(all, {}, &Edge::nearness);
    double below = 0;
    const double median =
        std::ranges::find_if(all, [&](const Edge& edge) { return (below += edge.weight) >= total / 2; })->nearness;
    if (median == 0) return std::nullopt;

    glm::dvec3 moments(0);
    for (const Edge& edge : all) {
        if (std::abs(edge.nearness - median) < median / 4) moments += glm::dvec3(edge.sample, 1) * edge.weight;
    }
    return Anchor{glm::dvec2(moments) / moments.z, 1 / median};
}

/// The top left of each patch whose middle the screenshot's selection takes in.
std::vector<glm::ivec2> patchCorners(const EdgeField& screenshot) {
    const auto [width, height] = screenshot.size;
    const int spacing = std::max(int(std::sqrt(width * height / kPatchCount)), kPatchSide / 2);
    std::vector<glm::ivec2> corners;
    for (int y = 1; y + kPatchSide < height; y += spacing) {
        for (int x = 1; x + kPatchSide < width; x += spacing) {
            if (screenshot.at(x + kPatchSide / 2, y + kPatchSide / 2).z > 0) corners.emplace_back(x, y);
        }
    }
    return corners;
}

double squaredSigmas(const Correspondence& point, glm::dvec2 pixel) {
    return glm::dot(point.pixel - pixel, point.information * (point.pixel - pixel));
}

}  // namespace

PatchMatches::PatchMatches(const compare::StructureMatcher& matcher, int level, const Capture& drawn,
                           const Camera& camera, Uncertainty reach)
    : camera_{camera.eye, camera.pose, matcher.screenshotSize()}, reach_(reach) {
    const compare::Pyramid pyramid = matcher.prepare(drawn.image, camera, camera.pose.fov);
    const EdgeField edges = matcher.edgesIn({&pyramid, 1}, camera.pose, level);
    const glm::dmat3 pixelFromSample = matcher.pixelFromSample(level);
    const glm::dmat3 rayFromSample = compare::rayFromPixel(camera_) * pixelFromSample;
    const Raster<float> nearness =
        nearnessOf(drawn.depth, glm::inverse(compare::rayFromPixel(camera)) * rayFromSample, edges.size);
    const compare::PatchFinder finder(matcher.edges(level));
    const double stride = pixelFromSample[0].x, sigmaPixels = kPeakSigma * stride;

    const std::vector<glm::ivec2> corners = patchCorners(matcher.edges(level));
    std::vector<std::optional<Patch>> found(corners.size());
    compare::forEachIndex(corners.size(), [&](std::size_t i) {
        const std::optional<Anchor> anchor = anchorOf(edges, nearness, corners[i]);
        if (!anchor) return;
        const glm::dvec2 pixel(pixelFromSample * glm::dvec3(anchor->sample, 1));
        const WorldPoint world = camera_.pointAt(pixel, anchor->depthYards);
        const double angle = radians(reach.angle) + reach.eye.value / anchor->depthYards;
        const double shift =
            std::clamp<double>(angle * camera_.focalLength() / stride, kLeastShift, compare::kLargestPatchShift);
        Patch& patch = found[i].emplace();
        for (const compare::Peak& peak : finder.find(edges, corners[i], int(std::ceil(shift)))) {
            const glm::dmat2 information = peak.curvature / (sigmaPixels * sigmaPixels);
            patch.push_back({{world, pixel + peak.shift * stride, information}, peak.correlation});
        }
    });
    for (std::optional<Patch>& patch : found) {
        sought_ += patch ? 1 : 0;
        if (patch && !patch->empty()) patches_.push_back(std::move(*patch));
    }
}

Alignment PatchMatches::consensus(Uncertainty prior) const {
    std::vector<Camera> cameras = sampledCameras(prior);
    cameras.insert(cameras.begin(), camera_);
    std::vector<Alignment> alignments(cameras.size());
    compare::forEachIndex(cameras.size(),
                          [&](std::size_t i) { alignments[i] = assessed(optimised(cameras[i], prior)); });
    return std::ranges::max(alignments, {}, &Alignment::support);
}

/// The best of many cameras, each solved from three patches. A patch is chosen the more often the better it matches.
std::vector<Camera> PatchMatches::sampledCameras(Uncertainty prior) const {
    if (patches_.empty()) return {};
    std::vector<double> odds(patches_.size());
    std::transform_inclusive_scan(patches_.begin(), patches_.end(), odds.begin(), std::plus{},
                                  [](const Patch& patch) { return std::pow(patch.front().correlation, 4); });
    // The standard fixes this engine's numbers, but not those of its distributions.
    std::mt19937 engine;
    const auto randomPoint = [&] {
        const auto chosen = std::ranges::lower_bound(odds, odds.back() * std::ldexp(double(engine()), -32));
        return patches_[chosen - odds.begin()].front().point;
    };
    std::vector<std::array<Correspondence, 3>> samples(kSampledCameras);
    for (auto& sample : samples) std::ranges::generate(sample, randomPoint);

    std::vector<Alignment> solved(samples.size());
    compare::forEachIndex(samples.size(), [&](std::size_t i) {
        solved[i].camera = resect(samples[i], camera_, {prior.eye / 2, prior.angle / 2}, kNoOutliers, /*steps=*/3);
        solved[i].support = support(solved[i].camera, kRoughSigmas);
    });
    std::ranges::stable_sort(solved, std::greater{}, &Alignment::support);
    std::vector<Camera> best(kOptimisedCameras);
    std::transform(solved.begin(), solved.begin() + kOptimisedCameras, best.begin(), std::mem_fn(&Alignment::camera));
    return best;
}

/// Fits a camera to the match of each patch that suits it best, ever more strictly.
Camera PatchMatches::optimised(Camera camera, Uncertainty prior) const {
    for (const double sigmas : kFittingSigmas) {
        const Projector projector(camera);
        std::vector<Correspondence> points;
        for (const Patch& patch : patches_) {
            const auto [match, merit] = bestFit(patch, projector, sigmas);
            // A match keeps a hundredth of its merit when it misses by three times `sigmas`.
            if (match == nullptr || merit < std::pow(match->correlation, 2) / 100) continue;
            points.push_back(match->point);
            points.back().information *= match->correlation * match->correlation;
        }
        camera = resect(points, camera, prior, sigmas / 2, /*steps=*/2);
    }
    return camera;
}

/// The patch's match of most merit: its correlation squared, falling off beyond `sigmas` from where it should be.
PatchMatches::Fit PatchMatches::bestFit(const Patch& patch, const Projector& projector, double sigmas) {
    Fit best;
    const std::optional pixel = projector.pixelOf(patch.front().point.world);
    if (!pixel) return best;
    for (const Match& match : patch) {
        const double root = match.correlation / (1 + squaredSigmas(match.point, *pixel) / (sigmas * sigmas));
        if (root * root > best.merit) best = {&match, root * root};
    }
    return best;
}

double PatchMatches::support(const Camera& camera, double sigmas) const {
    const Projector projector(camera);
    double total = 0;
    for (const Patch& patch : patches_) total += bestFit(patch, projector, sigmas).merit;
    return total / double(std::max<std::size_t>(sought_, 1));
}

Alignment PatchMatches::assessed(const Camera& camera) const {
    const Projector projector(camera);
    std::vector<Correspondence> agreeing;
    for (const Patch& patch : patches_) {
        const auto& [point, correlation] = patch.front();
        const std::optional pixel = projector.pixelOf(point.world);
        if (pixel && correlation > kAgreeingCorrelation && squaredSigmas(point, *pixel) < std::pow(kAgreeingSigmas, 2))
            agreeing.push_back(point);
    }
    std::ranges::stable_sort(agreeing, {},
                             [&](const Correspondence& point) { return projector.inView(point.world).z; });
    const std::span trusted = std::span(agreeing).subspan(std::min(kNearestDistrusted, agreeing.size()));
    return {camera, support(camera, kFinalSigmas), agreeing.size(), standardError(trusted, camera)};
}

}  // namespace skyproof::sweep
