#include "world/object_mesh.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

namespace skyproof::world {

glm::i16vec3 packNormal(const glm::vec3& normal) {
    const double length = glm::length(glm::dvec3(normal));
    if (!(length > 0)) return ObjectVertex().normal;
    const glm::dvec3 scaled = glm::dvec3(normal) * (32767 / length);
    return scaled + 0.5 * glm::sign(scaled);  // Rounds, several times as fast as std::round.
}

}  // namespace skyproof::world
