#pragma once

#include "passes/context.hpp"

namespace skyproof::passes {

/// The moons, each in its phase and with its halo.
class MoonPass {
public:
    explicit MoonPass(const gl::ShaderLibrary& shaders) : program_(shaders, "sky/disc.vert", "sky/moon.frag") {}

    void draw(const PassContext& context) const;

private:
    gl::Program program_;
};

}  // namespace skyproof::passes
