// Finds a camera from points whose pixels are known: the perspective-n-point problem, with the focal length unknown and
// no roll. Landmarks and a screenshot's patches are both solved here.
#pragma once

#include <optional>
#include <span>

#include <glm/mat2x2.hpp>
#include <glm/mat3x3.hpp>

#include <skyproof/camera.hpp>

namespace skyproof::sweep {

/// A point of the world, and where the picture shows it.
struct Correspondence {
    WorldPoint world;
    glm::dvec2 pixel{};
    glm::dmat2 information{1};  ///< The inverse of the pixel's covariance.
};

/// How far a camera may be from the true one.
struct Uncertainty {
    Yards eye;  ///< 0 holds the eye still.
    Degrees angle;
};

/// A prior that holds nothing back, and a threshold that discounts no point.
inline constexpr Uncertainty kAnyCamera{{1000}, {1000}};
inline constexpr double kNoOutliers = 1e6;

/// A camera's axes, worked out once for many points.
struct Projector {
    explicit Projector(const Camera& camera);

    /// A point's distances to the right of the eye, above it and ahead of it.
    glm::dvec3 inView(const WorldPoint& point) const { return (point - eye) * axes; }
    /// None for a point that is not in front of the eye.
    std::optional<glm::dvec2> pixelOf(const WorldPoint& point) const;

    WorldPoint eye;
    glm::dmat3 axes;  ///< Right, up and forward.
    double focalLength;
    glm::dvec2 centre;
};

/// The camera that best explains the points, by at most `steps` steps of Gauss-Newton from `start`. What the points
/// leave open stays as it is in `start`, held with a standard deviation of `prior`. Cauchy's loss discounts a point
/// that misses by more than `outlierSigmas` standard deviations.
Camera resect(std::span<const Correspondence> points, const Camera& start, Uncertainty prior, double outlierSigmas,
              int steps);

/// The standard errors of a camera that is found from these points alone: of its eye, and of its least certain angle.
Uncertainty standardError(std::span<const Correspondence> points, const Camera& camera);

}  // namespace skyproof::sweep
