#pragma once

#include "passes/sky_common.hpp"

namespace skyproof::passes {

/// Draws the procedural stars, which stand in where no skybox has any.
class StarPass {
public:
    explicit StarPass(gl::ShaderLibrary& shaders) : program_(shaders, "stars", "sky/stars.vert", "sky/stars.frag") {}

    void draw(const PassContext& context, const frame::SkyDraws& draws) const;

private:
    gl::Program program_;
    gl::Uniform<ObjectId> objectId_{program_, "objectId"};
    gl::Uniform<glm::mat3> worldFromSky_{program_, "worldFromSky"};
    gl::Uniform<float> intensity_{program_, "intensity"}, twinkleTurns_{program_, "twinkleTurns"};
};

}  // namespace skyproof::passes
