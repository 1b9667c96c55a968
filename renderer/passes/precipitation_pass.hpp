#pragma once

#include "passes/context.hpp"

namespace skyproof::passes {

/// Rain or snow, falling through the world round the eye.
class PrecipitationPass {
public:
    explicit PrecipitationPass(const gl::ShaderLibrary& shaders)
        : program_(shaders, "sky/precipitation.vert", "sky/precipitation.frag") {}

    void draw(const PassContext& context) const;

private:
    gl::Program program_;
};

}  // namespace skyproof::passes
