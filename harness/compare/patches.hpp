// Looks for small squares of one picture's edges in another's, by normalised cross-correlation.
#pragma once

#include <vector>

#include <glm/mat2x2.hpp>

#include "compare/structure.hpp"

namespace skyproof::compare {

/// A patch's side, and the furthest that it is looked for, in samples.
inline constexpr int kPatchSide = 10, kLargestPatchShift = 20;

/// A shift, in samples, at which a patch fits better than at those around it.
struct Peak {
    glm::dvec2 shift{};
    double correlation = 0;
    /// At an offset r from the peak, the correlation has lost the share r' * curvature * r / 2. Along a straight edge
    /// that is little, so such a peak says where the patch is across the edge, and not along it.
    glm::dmat2 curvature{1};
};

/// Immutable, so threads may share one.
class PatchFinder {
public:
    explicit PatchFinder(const EdgeField& screenshot);

    /// The best few peaks, best first, of the patch of `picture` whose top left is `corner`. The picture has the
    /// screenshot's size. A blank patch has no peaks.
    std::vector<Peak> find(const EdgeField& picture, glm::ivec2 corner, int largestShift) const;

private:
    Raster<float> correlations(const EdgeField& picture, glm::ivec2 corner, int largestShift) const;

    /// The two components of the screenshot's edges, with a blank border of `kLargestPatchShift`.
    Raster<float> cosines_, sines_;
    /// For the patch with its top left at each of their samples, one over the root of its variance.
    Raster<float> inverseNorms_;
};

}  // namespace skyproof::compare
