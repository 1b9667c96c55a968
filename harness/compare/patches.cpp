#include "compare/patches.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

namespace skyproof::compare {
namespace {

constexpr float kPatchArea = kPatchSide * kPatchSide;
/// Added to every variance, so that the faint noise of a blank patch correlates with nothing.
constexpr float kBlankPatchVariance = 0.005F * kPatchArea;
/// Unrelated patches often correlate this well.
constexpr float kWeakestPeak = 0.3F;
/// A repeating texture has many peaks, of which none says much.
constexpr std::size_t kMostPeaks = 6;

/// The sum over the patch whose top left is at each sample, where that patch fits.
Raster<glm::vec3> patchSums(const Raster<glm::vec3>& values) {
    const auto [width, height] = values.size;
    Raster<glm::vec3> across(values.size), sums(values.size);
    for (int y = 0; y < height; ++y) {
        for (int i = 0; i < kPatchSide; ++i) {
            for (int x = 0; x + kPatchSide <= width; ++x) across.at(x, y) += values.at(x + i, y);
        }
    }
    for (int y = 0; y + kPatchSide <= height; ++y) {
        for (int i = 0; i < kPatchSide; ++i) {
            for (int x = 0; x < width; ++x) sums.at(x, y) += across.at(x, y + i);
        }
    }
    return sums;
}

bool isLocalMaximum(const Raster<float>& surface, int x, int y) {
    for (int row = y - 1; row <= y + 1; ++row) {
        for (int column = x - 1; column <= x + 1; ++column) {
            if (surface.at(column, row) > surface.at(x, y)) return false;
        }
    }
    return true;
}

/// The top of the paraboloid through a local maximum and its neighbours.
Peak peakAround(const Raster<float>& surface, int x, int y) {
    // These keep the curvature positive definite where the surface is a ridge.
    constexpr double kLeastCurvature = 0.01, kMostSkew = 0.95;
    const double top = surface.at(x, y);
    const auto at = [&](int right, int down) { return surface.at(x + right, y + down) / top; };
    const double xx = 2 - at(1, 0) - at(-1, 0) + kLeastCurvature, yy = 2 - at(0, 1) - at(0, -1) + kLeastCurvature;
    const double most = kMostSkew * std::sqrt(xx * yy);
    const double xy = std::clamp((at(1, -1) + at(-1, 1) - at(1, 1) - at(-1, -1)) / 4, -most, most);
    const glm::dmat2 curvature{xx, xy, xy, yy};
    const glm::dvec2 slope{(at(1, 0) - at(-1, 0)) / 2, (at(0, 1) - at(0, -1)) / 2};
    const glm::dvec2 fromCentre(x - surface.size.width / 2, y - surface.size.height / 2);
    return {fromCentre + glm::clamp(glm::inverse(curvature) * slope, -1.0, 1.0), top, curvature};
}

}  // namespace

PatchFinder::PatchFinder(const EdgeField& screenshot) {
    const Size padded{screenshot.size.width + 2 * kLargestPatchShift, screenshot.size.height + 2 * kLargestPatchShift};
    cosines_ = sines_ = inverseNorms_ = Raster<float>(padded);
    Raster<glm::vec3> moments(padded);
    for (int y = 0; y < screenshot.size.height; ++y) {
        for (int x = 0; x < screenshot.size.width; ++x) {
            const glm::vec2 edge(screenshot.at(x, y));
            const int column = x + kLargestPatchShift, row = y + kLargestPatchShift;
            cosines_.at(column, row) = edge.x;
            sines_.at(column, row) = edge.y;
            moments.at(column, row) = {edge, glm::dot(edge, edge)};
        }
    }
    std::ranges::transform(patchSums(moments).pixels, inverseNorms_.pixels.begin(), [](const glm::vec3& sum) {
        return 1 / std::sqrt(sum.z - (sum.x * sum.x + sum.y * sum.y) / kPatchArea + kBlankPatchVariance);
    });
}

Raster<float> PatchFinder::correlations(const EdgeField& picture, glm::ivec2 corner, int largestShift) const {
    glm::vec2 mean(0);
    for (int y = 0; y < kPatchSide; ++y) {
        for (int x = 0; x < kPatchSide; ++x) mean += glm::vec2(picture.at(corner.x + x, corner.y + y)) / kPatchArea;
    }
    const int side = 2 * largestShift + 1;
    const glm::ivec2 first = corner + kLargestPatchShift - largestShift;
    Raster<float> surface({side, side});
    float variance = kBlankPatchVariance;
    for (int y = 0; y < kPatchSide; ++y) {
        for (int x = 0; x < kPatchSide; ++x) {
            const glm::vec2 edge = glm::vec2(picture.at(corner.x + x, corner.y + y)) - mean;
            variance += glm::dot(edge, edge);
            // The shifts are the inner loops, because those vectorise without reordering a sum.
            for (int row = 0; row < side; ++row) {
                const float* cosines = &cosines_.at(first.x + x, first.y + y + row);
                const float* sines = &sines_.at(first.x + x, first.y + y + row);
                float* sums = &surface.at(0, row);
                for (int i = 0; i < side; ++i) sums[i] += edge.x * cosines[i] + edge.y * sines[i];
            }
        }
    }
    const float inverseNorm = 1 / std::sqrt(variance);
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) surface.at(x, y) *= inverseNorm * inverseNorms_.at(first.x + x, first.y + y);
    }
    return surface;
}

std::vector<Peak> PatchFinder::find(const EdgeField& picture, glm::ivec2 corner, int largestShift) const {
    const Raster<float> surface = correlations(picture, corner, std::min(largestShift, kLargestPatchShift));
    std::vector<Peak> peaks;
    for (int y = 1; y + 1 < surface.size.height; ++y) {
        for (int x = 1; x + 1 < surface.size.width; ++x) {
            if (surface.at(x, y) > kWeakestPeak && isLocalMaximum(surface, x, y))
                peaks.push_back(peakAround(surface, x, y));
        }
    }
    std::ranges::stable_sort(peaks, std::greater{}, &Peak::correlation);
    peaks.resize(std::min(peaks.size(), kMostPeaks));
    return peaks;
}

}  // namespace skyproof::compare
