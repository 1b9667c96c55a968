#include "world/ray.hpp"

#include <glm/geometric.hpp>

namespace skyproof::world {

// Möller and Trumbore, "Fast, minimum storage ray-triangle intersection", 1997. GLM's version has no margin, so a ray
// along an edge that two triangles share can slip between them.
void Ray::trace(const glm::dvec3& a, const glm::dvec3& b, const glm::dvec3& c) {
    constexpr double kMargin = 1e-9;
    const glm::dvec3 ab = b - a, ac = c - a, offset = from - a;
    const glm::dvec3 p = glm::cross(direction, ac), q = glm::cross(offset, ab);
    const double determinant = glm::dot(ab, p);
    if (determinant == 0) return;
    const double u = glm::dot(offset, p) / determinant, v = glm::dot(direction, q) / determinant;
    const double t = glm::dot(ac, q) / determinant;
    if (u >= -kMargin && v >= -kMargin && u + v <= 1 + kMargin && t >= 0 && t <= reach) {
        reach = t;
        met = true;
    }
}

}  // namespace skyproof::world
