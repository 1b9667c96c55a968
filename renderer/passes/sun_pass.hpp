#pragma once

#include "passes/context.hpp"

namespace skyproof::passes {

/// The sun's disc and its corona.
class SunPass {
public:
    explicit SunPass(const gl::ShaderLibrary& shaders) : program_(shaders, "sky/disc.vert", "sky/sun.frag") {}

    void draw(const PassContext& context) const;

private:
    gl::Program program_;
};

}  // namespace skyproof::passes
