#pragma once

#include <cmath>
#include <optional>

#include <glm/geometric.hpp>

#include <skyproof/units.hpp>

namespace skyproof {

/// Where a camera looks. There is no roll.
struct Pose {
    Degrees yaw;      ///< 0 faces +X, and it grows towards +Y.
    Degrees pitch;    ///< -90 to 90, positive up.
    Degrees fov{60};  ///< The vertical angle.

    glm::dvec3 forward() const {
        const double y = radians(yaw), p = radians(pitch);
        return {std::cos(p) * std::cos(y), std::cos(p) * std::sin(y), std::sin(p)};
    }
    glm::dvec3 right() const { return {std::sin(radians(yaw)), -std::cos(radians(yaw)), 0}; }
    glm::dvec3 up() const { return Pose{yaw, pitch + Degrees{90}}.forward(); }

    /// The pose that looks along a vector of any length.
    static Pose facing(const glm::dvec3& direction, Degrees fov) {
        return {degreesFromRadians(std::atan2(direction.y, direction.x)),
                degreesFromRadians(std::atan2(direction.z, std::hypot(direction.x, direction.y))), fov};
    }

    friend bool operator==(const Pose&, const Pose&) = default;
};

struct Camera {
    WorldPoint eye;
    Pose pose;
    Size size{1280, 720};
    /// With this the projection is parallel, the picture is this tall, and `fov` is ignored. Such a picture has no sky,
    /// horizon or fog, and shows the loaded tiles in full detail at any distance.
    std::optional<Yards> orthographicYards = std::nullopt;

    /// The distance from the eye to the picture, in pixels.
    double focalLength() const { return size.height / 2.0 / std::tan(radians(pose.fov) / 2); }

    /// The ray through a point of the picture, scaled to advance one yard along the view axis. Pixel (0, 0) is the
    /// top left, and its centre is (0.5, 0.5).
    glm::dvec3 rayThrough(glm::dvec2 pixel) const {
        if (orthographicYards) return pose.forward();
        const glm::dvec2 offset = (pixel - glm::dvec2(size.width, size.height) / 2.0) / focalLength();
        return pose.forward() + pose.right() * offset.x - pose.up() * offset.y;
    }

    /// How many pixels a yard covers, at a distance along the view axis.
    double pixelsPerYard(double depthYards) const {
        return orthographicYards ? size.height / orthographicYards->value : focalLength() / depthYards;
    }

    /// The point that a place in the picture shows, given its distance along the view axis as `Capture::depth` has it.
    WorldPoint pointAt(glm::dvec2 pixel, double depthYards) const {
        const glm::dvec2 offset = (pixel - glm::dvec2(size.width, size.height) / 2.0) / pixelsPerYard(depthYards);
        return eye + (pose.forward() * depthYards + pose.right() * offset.x - pose.up() * offset.y);
    }

    /// Whether a point is in front of the eye, and within the picture's edges.
    bool frames(const WorldPoint& point) const {
        const glm::dvec3 offset = point - eye;
        const double depth = glm::dot(offset, pose.forward());
        return depth > 0 && std::abs(glm::dot(offset, pose.right())) * pixelsPerYard(depth) < size.width / 2.0 &&
               std::abs(glm::dot(offset, pose.up())) * pixelsPerYard(depth) < size.height / 2.0;
    }
};

}  // namespace skyproof
