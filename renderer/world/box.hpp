#pragma once

#include <limits>
#include <optional>

#include <glm/common.hpp>
#include <glm/mat4x4.hpp>
#include <glm/vec3.hpp>

namespace skyproof::world {

/// An axis-aligned box, in whatever space its owner says. It starts empty.
struct Box {
    glm::dvec3 min{std::numeric_limits<double>::infinity()};
    glm::dvec3 max{-std::numeric_limits<double>::infinity()};

    bool empty() const { return min.x > max.x || min.y > max.y || min.z > max.z; }
    glm::dvec3 centre() const { return (min + max) / 2.0; }
    glm::dvec3 size() const { return max - min; }
    bool contains(const glm::dvec3& p) const {
        return p.x >= min.x && p.x <= max.x && p.y >= min.y && p.y <= max.y && p.z >= min.z && p.z <= max.z;
    }

    void include(const glm::dvec3& point) { include(Box{point, point}); }
    void include(const Box& other) {
        min = glm::min(min, other.min);
        max = glm::max(max, other.max);
    }

    Box moved(const glm::dvec3& offset) const { return {min + offset, max + offset}; }
    /// The box around the eight transformed corners.
    Box transformed(const glm::dmat4& matrix) const;
    /// The distance from the box to a point; 0 inside.
    double distanceTo(const glm::dvec3& point) const;
    /// The ray parameter at which a ray enters the box: 0 from inside, and none if it misses.
    std::optional<double> entry(const glm::dvec3& from, const glm::dvec3& direction) const;
};

}  // namespace skyproof::world
