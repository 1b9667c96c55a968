#include "world/box.hpp"

#include <algorithm>

#include <glm/geometric.hpp>

namespace skyproof::world {

Box Box::transformed(const glm::dmat4& matrix) const {
    Box result;
    if (empty()) return result;
    for (unsigned corner = 0; corner < 8; ++corner) {
        const glm::bvec3 isHigh(corner & 1U, corner & 2U, corner & 4U);
        result.include(glm::dvec3(matrix * glm::dvec4(glm::mix(min, max, isHigh), 1)));
    }
    return result;
}

double Box::distanceTo(const glm::dvec3& point) const {
    return glm::length(glm::max(glm::max(min - point, point - max), 0.0));
}

std::optional<double> Box::entry(const glm::dvec3& from, const glm::dvec3& direction) const {
    if (empty()) return std::nullopt;
    double enters = 0, leaves = std::numeric_limits<double>::infinity();
    for (int axis = 0; axis < 3; ++axis) {
        if (direction[axis] == 0) {
            if (from[axis] < min[axis] || from[axis] > max[axis]) return std::nullopt;
            continue;
        }
        const double low = (min[axis] - from[axis]) / direction[axis];
        const double high = (max[axis] - from[axis]) / direction[axis];
        enters = std::max(enters, std::min(low, high));
        leaves = std::min(leaves, std::max(low, high));
    }
    return enters <= leaves ? std::optional(enters) : std::nullopt;
}

}  // namespace skyproof::world
