#pragma once

#include "passes/context.hpp"

namespace skyproof::passes {

/// The clouds, over all the rest of the sky.
class CloudPass {
public:
    explicit CloudPass(const gl::ShaderLibrary& shaders) : program_(shaders, "sky/screen.vert", "sky/clouds.frag") {}

    void draw(const Context& context) const;

private:
    gl::Program program_;
};

}  // namespace skyproof::passes
