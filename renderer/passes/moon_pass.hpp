#pragma once

#include "passes/sky_common.hpp"

namespace skyproof::passes {

/// Draws the moons, each in its phase and with its halo.
class MoonPass {
public:
    explicit MoonPass(gl::ShaderLibrary& shaders) : program_(shaders, "moons", "sky/disc.vert", "sky/moon.frag") {}

    void draw(const PassContext& context, const frame::SkyDraws& draws) const;

private:
    gl::Program program_;
    gl::Uniform<ObjectId> objectId_{program_, "objectId"};
    DiscUniforms disc_{program_};
    gl::Uniform<unsigned> seed_{program_, "seed"};
    gl::Uniform<glm::vec3> towardItsSun_{program_, "towardItsSun"}, tint_{program_, "tint"};
    gl::Uniform<float> intensity_{program_, "intensity"}, backdrop_{program_, "backdrop"};
};

}  // namespace skyproof::passes
