#pragma once

#include "passes/sky_common.hpp"

namespace skyproof::passes {

/// Draws rain or snow, falling through the world around the eye.
class PrecipitationPass {
public:
    explicit PrecipitationPass(gl::ShaderLibrary& shaders)
        : program_(shaders, "weather", "sky/precipitation.vert", "sky/precipitation.frag") {}

    void draw(const PassContext& context, const frame::SkyDraws& draws) const;

private:
    gl::Program program_;
    gl::Uniform<ObjectId> objectId_{program_, "objectId"};
    gl::Uniform<std::span<const glm::vec4>> eyeInBoxes_{program_, "eyeInBoxes"};
    gl::Uniform<std::span<const glm::vec3>> travelInBoxes_{program_, "travelInBoxes"};
    gl::Uniform<glm::vec3> streakYards_{program_, "streakYards"};
    gl::Uniform<float> radiusYards_{program_, "radiusYards"}, swayYards_{program_, "swayYards"};
    gl::Uniform<float> swayTurns_{program_, "swayTurns"}, opacity_{program_, "opacity"}, count_{program_, "count"};
};

}  // namespace skyproof::passes
