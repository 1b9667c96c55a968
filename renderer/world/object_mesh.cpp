#include "world/object_mesh.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

namespace skyproof::world {

glm::i16vec3 packNormal(const glm::vec3& normal) {
    const double length = glm::length(glm::dvec3(normal));
    return length > 0 ? glm::i16vec3(glm::round(glm::dvec3(normal) * (32767 / length))) : ObjectVertex().normal;
}

}  // namespace skyproof::world
