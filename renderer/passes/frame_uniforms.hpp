// The uniform blocks that all passes share.
#pragma once

#include <optional>

#include <skyproof/streaming.hpp>

#include "frame/frame_inputs.hpp"
#include "gl/objects.hpp"

namespace skyproof::passes {

/// shaders/common/camera.glsl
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
    alignas(16) glm::vec3 towardLight;
    alignas(16) glm::vec3 horizonGlow;
    alignas(16) glm::vec2 glowHeading;
};

class FrameUniforms {
public:
    void writeAndBind(const frame::FrameInputs& inputs);

    /// From now on, the light is not written while it is within this of what was written last. 0 writes it always.
    void setLightThreshold(float threshold) { lightThreshold_ = threshold; }
    void describe(Metrics& metrics) const;

private:
    gl::UniformBuffer<CameraBlock> camera_;
    gl::UniformBuffer<LightBlock> light_;
    std::optional<LightBlock> writtenLight_;
    float lightThreshold_ = 0;
    std::size_t lightWrites_ = 0, lightWritesSkipped_ = 0;
};

}  // namespace skyproof::passes
