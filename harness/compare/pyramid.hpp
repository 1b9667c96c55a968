// A picture at several scales, with the camera that took it, ready to be looked at in another direction.
#pragma once

#include <vector>

#include <glm/mat3x3.hpp>

#include <skyproof/camera.hpp>
#include <skyproof/image.hpp>

#include "compare/selection.hpp"

namespace skyproof::compare {

/// Colours premultiplied by a weight, the fourth component, which says how much the pixel counts.
using WeightedColours = Raster<glm::vec4>;

/// Averages blocks of `factor` by `factor` pixels. Those that are left over at the right and bottom are dropped.
WeightedColours shrunk(const Image& image, int factor, const Mask* mask = nullptr);

/// Maps a point (x, y, 1) of a camera's picture to its ray, as `Camera::rayThrough` does.
glm::dmat3 rayFromPixel(const Camera& camera);

/// One level of a pyramid, blurred enough to be sampled at every second pixel without aliasing.
struct PyramidLevel {
    WeightedColours colours;
    double focalLength = 0;  ///< In this level's pixels.
    glm::dmat3 pixelFromRay{1};
};

class Pyramid {
public:
    /// The first level is `shrink` times smaller than the picture, and each later one is half the one before.
    Pyramid(const Image& picture, const Camera& camera, int shrink, const Mask* mask = nullptr);

    const PyramidLevel& nearest(double focalLength) const;

private:
    std::vector<PyramidLevel> levels_;
};

}  // namespace skyproof::compare
