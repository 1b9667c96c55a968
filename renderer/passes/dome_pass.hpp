#pragma once

#include "passes/context.hpp"

namespace skyproof::passes {

/// The empty sky, from the fog at the horizon to the zenith.
class DomePass {
public:
    explicit DomePass(const gl::ShaderLibrary& shaders) : program_(shaders, "sky/dome.vert", "sky/dome.frag") {}

    void draw(const PassContext& context) const;

private:
    gl::Program program_;
};

}  // namespace skyproof::passes
