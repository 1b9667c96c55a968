// The uniform blocks that shaders share. gl::UniformBuffer asserts that each is laid out as std140 requires.
#pragma once

#include <array>

#include <glm/glm.hpp>

#include "common/bindings.h"
#include "formats/members.hpp"

namespace skyproof::passes {

/// The block of shaders/common/camera.glsl.
struct CameraBlock {
    glm::mat4 clipFromRelative, viewFromRelative;
    glm::vec3 right;
    float focalPixels;
    glm::vec3 up;
    float nearYards;
    glm::vec3 forward;
    float viewYards;
    glm::vec2 sizePixels;
    glm::ivec2 eyeCell;
    glm::vec3 eyeFromCell;
    float orthographic;
};

/// The block of shaders/common/light.glsl.
struct LightBlock {
    glm::vec3 direct;
    float fogEndYards;
    glm::vec3 ambient;
    float fogPerYard;
    glm::vec3 fogColour;
    float fogExponent;
    glm::vec3 towardLight;
    float edgeYards;
    glm::vec3 horizonGlow;
    float bakedShadow;
    glm::vec2 glowHeading;
    glm::vec2 padding1{0};
    glm::vec3 highlight;
    float padding2 = 0;
};

/// The block of shaders/common/lamps.glsl.
struct LampBlock {
    std::array<glm::vec4, LAMP_SLOTS> positions{}, colours{};
};

/// The block of shaders/shadows/maps.glsl.
struct ShadowBlock {
    std::array<glm::vec4, std::size_t{3} * SHADOW_MAPS> rows{};
    glm::vec2 cascadeEnds{0};
    float spread = 0, padding = 0;
};

/// The block of shaders/sky/sky.glsl.
struct SkyBlock {
    std::array<glm::vec4, 5> rings{};
    glm::vec3 towardSun{0};
    float sunlight = 0;
    glm::vec3 sunColour{0};
    float haze = 0;
    glm::vec3 towardMoon{0};
    float moonlight = 0;
    glm::vec3 cloudLit{0};
    float cloudDensity = 0;
    glm::vec3 cloudShade{0};
    float cloudOpacity = 0;
    std::array<glm::vec4, CLOUD_OCTAVES> cloudDrift{};
};

}  // namespace skyproof::passes

namespace skyproof {

SKYPROOF_MEMBERS(passes::CameraBlock, clipFromRelative, viewFromRelative, right, focalPixels, up, nearYards, forward,
                 viewYards, sizePixels, eyeCell, eyeFromCell, orthographic);
SKYPROOF_MEMBERS(passes::LightBlock, direct, fogEndYards, ambient, fogPerYard, fogColour, fogExponent, towardLight,
                 edgeYards, horizonGlow, bakedShadow, glowHeading, padding1, highlight, padding2);
SKYPROOF_MEMBERS(passes::LampBlock, positions, colours);
SKYPROOF_MEMBERS(passes::ShadowBlock, rows, cascadeEnds, spread, padding);
SKYPROOF_MEMBERS(passes::SkyBlock, rings, towardSun, sunlight, sunColour, haze, towardMoon, moonlight, cloudLit,
                 cloudDensity, cloudShade, cloudOpacity, cloudDrift);

}  // namespace skyproof
