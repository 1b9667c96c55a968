// The uniform blocks that all passes share.
#pragma once

#include "frame/setting.hpp"
#include "gl/objects.hpp"

namespace skyproof::passes {

/// shaders/common/camera.glsl
struct CameraBlock {
    glm::mat4 clipFromWorld, viewFromWorld;
    glm::vec3 right;
    float focalPixels;
    glm::vec3 up;
    float nearYards;
    glm::vec3 forward;
    float viewYards;
    glm::vec2 sizePixels;
    glm::ivec2 eyeCell;
    glm::vec3 eyeFromCell;
    float padding = 0;
};

/// shaders/common/light.glsl
struct LightBlock {
    glm::vec3 direct;
    float fogEndYards;
    glm::vec3 ambient;
    float fogPerYard;
    glm::vec3 fogColour;
    float fogExponent;
    glm::vec3 towardLight;
    float padding = 0;
};

class FrameUniforms {
public:
    void writeAndBind(const frame::Setting& setting);

private:
    gl::UniformBuffer<CameraBlock> camera_;
    gl::UniformBuffer<LightBlock> light_;
};

}  // namespace skyproof::passes
