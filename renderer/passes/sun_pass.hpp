#pragma once

#include "passes/sky_common.hpp"

namespace skyproof::passes {

/// Draws the sun's disc and its corona.
class SunPass {
public:
    explicit SunPass(gl::ShaderLibrary& shaders) : program_(shaders, "sun", "sky/disc.vert", "sky/sun.frag") {}

    void draw(const PassContext& context, const frame::SkyDraws& draws) const;

private:
    gl::Program program_;
    gl::Uniform<ObjectId> objectId_{program_, "objectId"};
    DiscUniforms disc_{program_};
};

}  // namespace skyproof::passes
