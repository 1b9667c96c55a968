// The uniforms that the parts of the sky share.
#pragma once

#include <array>

#include "common/bindings.h"
#include "passes/context.hpp"

namespace skyproof::passes {

/// The block of sky/sky.glsl, in std140.
struct SkyBlock {
    std::array<glm::vec4, 5> rings{};
    glm::vec3 towardSun{0};
    float sunlight = 0;
    Colour sunColour{0};
    float haze = 0;
    glm::vec3 towardMoon{0};
    float moonlight = 0;
    Colour cloudLit{0};
    float cloudDensity = 0;
    Colour cloudShade{0};
    float cloudOpacity = 0;
    std::array<glm::vec4, CLOUD_OCTAVES> cloudDrift{};
};

SkyBlock skyBlockOf(const SkyFrame& sky, LayerSet hidden);

/// How much of the sun and the moons is left by fog, skyboxes and water. Clouds cover them as they are drawn.
float discVisibility(const SkyFrame& sky);
/// Of the thickest cloud.
float cloudOpacity(const SkyFrame& sky, LayerSet hidden);

/// The state of all that lies behind the world.
constexpr gl::State backdropState(gl::Blend blend) {
    return {.depthWrite = false, .cullBackFaces = false, .blend = blend};
}

/// Sets the uniforms of sky/disc.glsl. The square reaches `reach` radii from the centre.
void placeDisc(const gl::Program& program, const glm::vec3& direction, Degrees diameter, float reach);

/// The fraction of a period that the clock is at. Taken in double, it is as exact late in the game as early.
float turnsAt(GameTime time, double periodSeconds);

inline constexpr std::size_t kQuadVertices = 6;

}  // namespace skyproof::passes
