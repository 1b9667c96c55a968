#include "frame/view.hpp"

#include <algorithm>

namespace skyproof::frame {
namespace {

glm::dmat4 projectionOf(const Camera& camera) {
    if (camera.orthographicYards) {
        const glm::dvec2 scale = 2 * camera.pixelsPerYard(1) / glm::dvec2(camera.size.width, camera.size.height);
        return glm::transpose(glm::dmat4({camera.pose.right() * scale.x, 0}, {camera.pose.up() * scale.y, 0},
                                         {-camera.pose.forward() / double{View::kOrthographicYards}, 1}, {0, 0, 0, 1}));
    }
    const glm::dvec2 zoom = 2 * camera.focalLength() / glm::dvec2(camera.size.width, camera.size.height);
    return glm::transpose(glm::dmat4({camera.pose.right() * zoom.x, 0}, {camera.pose.up() * zoom.y, 0},
                                     {0, 0, 0, View::kNearYards}, {camera.pose.forward(), 0}));
}

}  // namespace

float EyeBox::distance() const {
    return glm::length(glm::clamp(glm::vec3(0), min, max));
}

EyeSphere EyeBox::sphere() const {
    return {(min + max) / 2.F, glm::length(max - min) / 2};
}

View::View(const Camera& camera) : View(projectionOf(camera), camera.size) {
    isFromEye = !camera.orthographicYards;
}

View::View(const glm::dmat4& projection, Size targetSize)
    : clipFromRelative(projection),
      size(targetSize),
      frontFace(glm::determinant(projection) > 0 ? Winding::CounterClockwise : Winding::Clockwise) {
    // Gribb and Hartmann's method: a point is inside if w + x, w - x, w + y and w - y are all positive.
    const glm::dmat4 rows = glm::transpose(projection);
    for (const glm::dvec4& plane : {rows[3] + rows[0], rows[3] - rows[0], rows[3] + rows[1], rows[3] - rows[1]})
        planes.emplace_back(glm::normalize(glm::dvec3(plane)), plane.w / glm::length(glm::dvec3(plane)));
}

bool View::sees(const EyeBox& box) const {
    return std::ranges::all_of(planes, [&](const glm::vec4& plane) {
        const glm::vec3 farthestIn = glm::max(box.min * glm::vec3(plane), box.max * glm::vec3(plane));
        return farthestIn.x + farthestIn.y + farthestIn.z >= -plane.w;
    });
}

bool View::sees(const EyeSphere& sphere) const {
    return sphere.radius >= leastRadius && std::ranges::all_of(planes, [&](const glm::vec4& plane) {
               return glm::dot(sphere.centre, glm::vec3(plane)) + plane.w >= -sphere.radius;
           });
}

FrameMatrices matricesOf(const Camera& camera) {
    const glm::dmat4 relativeFromView(glm::dmat3(camera.pose.right(), camera.pose.up(), -camera.pose.forward()));
    return {camera.eye, glm::transpose(relativeFromView), projectionOf(camera) * relativeFromView};
}

}  // namespace skyproof::frame
