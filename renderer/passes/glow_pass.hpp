#pragma once

#include <optional>

#include "passes/pass_context.hpp"

namespace skyproof::passes {

/// The client's full-screen glow: a blurred copy of the finished picture, squared and added to it.
class GlowPass {
public:
    explicit GlowPass(gl::ShaderLibrary& shaders);

    void draw(gl::Commands& commands, const gl::Target& picture, const SkyFrame& sky);

private:
    gl::Program shrink_, blur_, add_;
    gl::Uniform<glm::vec2> along_{blur_, "along"};
    gl::Uniform<float> glow_{add_, "glow"}, haze_{add_, "haze"};
    std::optional<gl::Surface> small_, blurredAcross_;
    gl::Sampler smooth_{gl::Filter::Bilinear, gl::Wrap::Clamp, gl::Wrap::Clamp};
};

}  // namespace skyproof::passes
