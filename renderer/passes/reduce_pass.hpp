#pragma once

#include "passes/pass_context.hpp"

namespace skyproof::passes {

/// Smooths edges, by reducing a frame that was drawn larger than its picture.
class ReducePass {
public:
    explicit ReducePass(gl::ShaderLibrary& shaders)
        : program_(shaders, "smoothing", "screen.vert", "post/reduce.frag") {}

    /// Fills the picture's colour and depth, and leaves it bound.
    void draw(gl::Commands& commands, const gl::Target& samples, gl::Target& picture) const;

private:
    gl::Program program_;
    gl::Uniform<glm::vec2> pictureSize_{program_, "pictureSize"};
    gl::Sampler exact_{gl::Filter::Nearest, gl::Wrap::Clamp, gl::Wrap::Clamp};
};

}  // namespace skyproof::passes
