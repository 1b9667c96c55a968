#pragma once

#include "passes/context.hpp"

namespace skyproof::passes {

/// The procedural stars, which stand in where no skybox has any.
class StarPass {
public:
    explicit StarPass(const gl::ShaderLibrary& shaders) : program_(shaders, "sky/stars.vert", "sky/stars.frag") {}

    void draw(const PassContext& context) const;

private:
    gl::Program program_;
};

}  // namespace skyproof::passes
