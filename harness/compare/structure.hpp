// Tells how well a pose lines up with a screenshot, from where edges lie and which way they run. Their strength and
// their sign hardly count, so another hour, gamma or renderer scores much the same (after Haber and Modersitzki's
// normalised gradient fields, 2006).
//
// Pictures from one eye differ only by a homography, so any that cover a pose can stand in for its own.
#pragma once

#include <span>
#include <vector>

#include "compare/pyramid.hpp"

namespace skyproof::compare {

/// At each pixel, twice the angle of its edge as a vector of length up to 1, and then 1 if the pixel counts, else 0.
using EdgeField = Raster<glm::vec3>;

/// Matches pictures against one screenshot. Immutable, so threads may share one.
class StructureMatcher {
public:
    /// Throws InputError if the selection does not fit the screenshot.
    StructureMatcher(const Image& screenshot, const Selection& selection);

    Size screenshotSize() const { return size_; }
    /// Level 0 is the finest, and each later one has half the resolution of the one before.
    int levels() const { return int(levels_.size()); }
    /// The focal length, in pixels, of a picture with just the detail that a level uses.
    double focalLengthFor(int level, Degrees fov) const;
    /// The angle between a level's samples, at the centre of the picture.
    Degrees sampleAngle(int level, Degrees fov) const;
    /// The level whose number of samples is nearest to this.
    int levelWith(double samples) const;
    /// Maps a level's sample (column, row, 1) to its place in the screenshot.
    glm::dmat3 pixelFromSample(int level) const;

    /// The screenshot's edges.
    const EdgeField& edges(int level) const { return levels_[level].edges; }
    /// The edges that a screenshot of the pictures would have, if it were taken in this pose.
    EdgeField edgesIn(std::span<const Pyramid> pictures, const Pose& pose, int level) const;

    /// Readies a picture to stand in for poses of about this field of view.
    Pyramid prepare(const Image& picture, const Camera& camera, Degrees fov) const;

    /// One minus the correlation of the edges: 0 if they are the same, and about 1 if they are unrelated.
    double mismatch(std::span<const Pyramid> pictures, const Pose& pose, int level) const;
    /// The mean over the levels. The coarse ones reward a pose that is near, and the fine ones one that is right.
    double mismatch(std::span<const Pyramid> pictures, const Pose& pose) const;

private:
    struct Level {
        int stride = 0;  ///< The distance between samples, in the screenshot's pixels.
        EdgeField edges;
    };

    WeightedColours resample(std::span<const Pyramid> pictures, const Pose& pose, int level) const;

    Size size_;
    Region bounds_;
    std::vector<Level> levels_;
};

}  // namespace skyproof::compare
