#include "frame/view.hpp"

#include <algorithm>

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

namespace skyproof::frame {

float EyeBox::distance() const {
    return glm::length(glm::clamp(glm::vec3(0), min, max));
}

EyeSphere EyeBox::sphere() const {
    return {(min + max) / 2.F, glm::length(max - min) / 2};
}

View::View(const Camera& from) : camera(from) {
    const glm::dvec3 forward = camera.pose.forward(), right = camera.pose.right(), up = camera.pose.up();
    const glm::dvec2 zoom = 2 * camera.focalLength() / glm::dvec2(camera.size.width, camera.size.height);
    const auto ofRows = [](glm::dvec4 x, glm::dvec4 y, glm::dvec4 z, glm::dvec4 w) {
        return glm::transpose(glm::mat4(x, y, z, w));
    };
    viewFromRelative = ofRows({right, 0}, {up, 0}, {-forward, 0}, {0, 0, 0, 1});
    clipFromRelative = ofRows({right * zoom.x, 0}, {up * zoom.y, 0}, {0, 0, 0, kNearYards}, {forward, 0});
    sides = {glm::normalize(forward + right * zoom.x), glm::normalize(forward - right * zoom.x),
             glm::normalize(forward + up * zoom.y), glm::normalize(forward - up * zoom.y)};
}

bool View::sees(const EyeBox& box) const {
    return std::ranges::all_of(sides, [&](const glm::vec3& inward) {
        const glm::vec3 farthestIn = glm::max(box.min * inward, box.max * inward);
        return farthestIn.x + farthestIn.y + farthestIn.z >= 0;
    });
}

bool View::sees(const EyeSphere& sphere) const {
    return std::ranges::all_of(
        sides, [&](const glm::vec3& inward) { return glm::dot(sphere.centre, inward) >= -sphere.radius; });
}

}  // namespace skyproof::frame
