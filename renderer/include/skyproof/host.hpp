// For a host that draws its own objects into the renderer's frames.
#pragma once

#include <functional>
#include <optional>

#include <glm/mat4x4.hpp>

#include <skyproof/sky.hpp>
#include <skyproof/units.hpp>

namespace skyproof {

/// How a frame maps the world to its picture. The matrices take eye-relative positions, which are world positions less
/// `eye`, so that floats are exact enough anywhere on a map.
///
/// Clip depth runs from 0 to 1 (`GL_ZERO_TO_ONE`) and is reversed: 1 is nearest, and 0 is the sky.
struct FrameMatrices {
    WorldPoint eye;
    glm::mat4 viewFromRelative{1};  ///< View space has X right, Y up and Z towards the viewer.
    glm::mat4 clipFromView{1};

    /// The whole transform of a model that is placed in the world.
    glm::mat4 clipFromModel(glm::dmat4 worldFromModel) const {
        worldFromModel[3] -= glm::dvec4(eye.x, eye.y, eye.z, 0);
        return clipFromView * viewFromRelative * glm::mat4(worldFromModel);
    }
};

/// What a host needs to place, light and fog its own objects as the world is.
struct HostFrame {
    FrameMatrices matrices;
    const SkyFrame& sky;
    std::optional<FogRange> fog;  ///< None if the scene hides the fog.
};

/// Draws the host's objects into a frame, after the opaque world and the sky, and before liquids, blended objects,
/// weather, the lens flare and the glow. The host's objects neither cast shadows nor take them.
///
/// The frame's framebuffer, viewport and clip control are set. The depth test is on, with `GL_GEQUAL` and writing, and
/// blending and culling are off. The pass may change any of these, and must not call the renderer.
using HostPass = std::function<void(const HostFrame&)>;

/// The name of a texture in the current context.
enum class TextureName : unsigned {};

/// Whether `Renderer::frame` waits for the GPU.
enum class FrameSync {
    Finish,  ///< It waits, so that its time is the whole cost of the frame.
    Flush,   ///< It returns once the commands are sent. Its time is the CPU's alone, and it has no GPU times.
};

}  // namespace skyproof
