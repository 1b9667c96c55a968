#pragma once

#include <cstddef>

#include <glm/mat4x4.hpp>
#include <glm/vec3.hpp>

#include "world/box.hpp"

namespace skyproof::world {

/// The points `from + t * direction` for t from 0 to `reach`. Tracing a triangle that it meets cuts it short there.
struct Ray {
    glm::dvec3 from{0}, direction{1, 0, 0};
    double reach = 0;
    bool met = false;  ///< Whether the ray has hit anything.

    bool reaches(const Box& box) const {
        const std::optional entry = box.entry(from, direction);
        return entry && *entry <= reach;
    }

    /// The same ray in another space. Its direction is scaled with the space, so `reach` keeps its unit.
    Ray transformed(const glm::dmat4& matrix) const {
        return {matrix * glm::dvec4(from, 1), matrix * glm::dvec4(direction, 0), reach, met};
    }

    /// Shortens the ray to a triangle if it hits either face.
    void trace(const glm::dvec3& a, const glm::dvec3& b, const glm::dvec3& c);

    /// Traces a list of triangles.
    template <typename Indices, typename PositionOf>
    void trace(const Indices& indices, PositionOf positionOf) {
        for (std::size_t i = 0; i + 2 < indices.size(); i += 3) {
            trace(positionOf(indices[i]), positionOf(indices[i + 1]), positionOf(indices[i + 2]));
        }
    }
};

}  // namespace skyproof::world
