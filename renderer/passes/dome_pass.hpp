#pragma once

#include "passes/sky_common.hpp"

namespace skyproof::passes {

/// Draws the empty sky, from the fog at the horizon to the zenith.
class DomePass {
public:
    explicit DomePass(gl::ShaderLibrary& shaders) : program_(shaders, "dome", "sky/dome.vert", "sky/dome.frag") {}

    void draw(const PassContext& context, const frame::SkyDraws& draws) const;

private:
    gl::Program program_;
    gl::Uniform<ObjectId> objectId_{program_, "objectId"};
};

}  // namespace skyproof::passes
