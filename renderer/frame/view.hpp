// A camera in the form that culling and shaders need. Positions from here on are relative to the eye, subtracted in
// double, so floats are exact enough anywhere on a map.
#pragma once

#include <array>

#include <glm/mat4x4.hpp>

#include <skyproof/camera.hpp>

#include "world/box.hpp"

namespace skyproof::frame {

/// Relative to the eye.
struct EyeSphere {
    glm::vec3 centre{0};
    float radius = 0;
};

/// A box along the world's axes, relative to the eye.
struct EyeBox {
    glm::vec3 min{0}, max{0};

    /// From the eye to its nearest point.
    float distance() const;
    /// The one through its corners.
    EyeSphere sphere() const;
};

struct View {
    /// Depth is reversed and has no far plane: it is this over the distance along the view axis, so 0 is the sky.
    static constexpr float kNearYards = 0.2F;

    explicit View(const Camera& from);

    /// Of a box in world space.
    EyeBox relative(const world::Box& box) const {
        const glm::dvec3 eye(camera.eye.x, camera.eye.y, camera.eye.z);
        return {box.min - eye, box.max - eye};
    }
    /// False only for what is wholly outside the picture.
    bool sees(const EyeBox& box) const;
    bool sees(const EyeSphere& sphere) const;

    Camera camera;
    glm::mat4 viewFromRelative{1};  ///< A rotation. View space has X right, Y up and Z towards the viewer.
    glm::mat4 clipFromRelative{1};
    std::array<glm::vec3, 4> sides{};  ///< Unit normals, pointing inwards, of the four planes through the eye.
};

}  // namespace skyproof::frame
