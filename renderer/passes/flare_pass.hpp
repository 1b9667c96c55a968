#pragma once

#include "passes/context.hpp"

namespace skyproof::passes {

/// The lens flare, which reads this frame's depth to find how much of the sun shows.
class FlarePass {
public:
    explicit FlarePass(const gl::ShaderLibrary& shaders) : program_(shaders, "sky/flare.vert", "sky/flare.frag") {}

    void draw(const PassContext& context) const;

private:
    gl::Program program_;
    gl::Sampler sampler_{gl::Filter::Nearest, gl::Wrap::Clamp, gl::Wrap::Clamp};
};

}  // namespace skyproof::passes
