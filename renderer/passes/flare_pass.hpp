#pragma once

#include "passes/sky_common.hpp"

namespace skyproof::passes {

/// Draws the lens flare. It reads the target's depth to find how much of the sun shows.
class FlarePass {
public:
    explicit FlarePass(gl::ShaderLibrary& shaders) : program_(shaders, "flare", "sky/flare.vert", "sky/flare.frag") {}

    void draw(const PassContext& context, const frame::SkyDraws& draws) const;

private:
    gl::Program program_;
    gl::Uniform<ObjectId> objectId_{program_, "objectId"};
    DiscUniforms disc_{program_};
    gl::Uniform<float> strength_{program_, "strength"};
    gl::Sampler sampler_{gl::Filter::Nearest, gl::Wrap::Clamp, gl::Wrap::Clamp};
};

}  // namespace skyproof::passes
