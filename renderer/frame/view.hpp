// Culling and shaders work in eye-relative space, which has the world's axes and its origin at the frame's eye. The eye
// is subtracted in double, so floats are exact enough anywhere on a map.
#pragma once

#include <cstdint>
#include <vector>

#include <glm/glm.hpp>

#include <skyproof/camera.hpp>
#include <skyproof/host.hpp>

namespace skyproof::frame {

/// A sphere in eye-relative space.
struct EyeSphere {
    glm::vec3 centre{0};
    float radius = 0;
};

/// An axis-aligned box in eye-relative space.
struct EyeBox {
    glm::vec3 min{0}, max{0};

    /// The distance from the eye to the box's nearest point.
    float distance() const;
    /// The sphere through the box's corners.
    EyeSphere sphere() const;
};

enum class Winding { CounterClockwise, Clockwise };

/// One projection of a frame: the camera's own, or another such as a light's or a mirror's.
struct View {
    enum class Purpose : std::uint8_t {
        Picture,
        Shadows,  ///< Draws the depth of all that casts a shadow.
        Glitter,  ///< Draws the depth of the ground, buildings and the horizon, which hide the sun from far water.
    };

    /// A camera's depth is reversed and has no far plane: it is this over the distance along the view axis.
    static constexpr float kNearYards = 0.2F;

    /// An orthographic camera's depth falls evenly from 1 at the eye to 0 at this distance.
    static constexpr float kOrthographicYards = 16384;

    /// Turns a value of a camera's depth buffer into yards along the view axis. 0 stays 0.
    static float yardsFromDepth(float depth, const Camera& camera) {
        if (depth <= 0) return 0;
        return camera.orthographicYards ? (1 - depth) * kOrthographicYards : kNearYards / depth;
    }

    explicit View(const Camera& camera);
    /// Takes any projection whose depth falls from 1 to 0 with distance. Its four side planes and its winding follow
    /// from the matrix.
    View(const glm::dmat4& projection, Size targetSize);

    /// These are false for what lies wholly outside one of the planes.
    bool sees(const EyeBox& box) const;
    bool sees(const EyeSphere& sphere) const;

    glm::mat4 clipFromRelative{1};
    Size size;
    std::vector<glm::vec4> planes;  ///< Each is a unit normal that points inwards, and an offset.
    Winding frontFace = Winding::CounterClockwise;
    /// Whether its rays start at the frame's eye. Only such a view is culled by portals, and has a sky.
    bool isFromEye = false;
    Purpose purpose = Purpose::Picture;
    float leastRadius = 0;  ///< `sees` is false for a sphere with a smaller radius.
};

FrameMatrices matricesOf(const Camera& camera);

}  // namespace skyproof::frame
