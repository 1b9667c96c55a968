#pragma once

#include "passes/sky_common.hpp"

namespace skyproof::passes {

/// Draws the client's own sun, moons and glare.
class PaintedSkyPass {
public:
    explicit PaintedSkyPass(gl::ShaderLibrary& shaders);

    void drawDiscs(const PassContext& context, const frame::SkyDraws& draws) const;

    /// Reads the target's depth to find how much of the sun shows.
    void drawGlare(const PassContext& context, const frame::SkyDraws& draws) const;

private:
    struct Variant {
        gl::Program program;
        DiscUniforms disc{program};
        gl::Uniform<float> artLayer{program, "artLayer"};
        gl::Uniform<glm::vec4> tint{program, "tint"};
        gl::Uniform<ObjectId> objectId{program, "objectId"};
    };

    void paint(const PassContext& context, const Variant& variant, const frame::PaintedDisc& disc,
               const gl::State& state) const;

    Variant discs_, glare_;
    gl::Sampler clamping_{gl::Filter::Trilinear, gl::Wrap::Clamp, gl::Wrap::Clamp};
    gl::Sampler exact_{gl::Filter::Nearest, gl::Wrap::Clamp, gl::Wrap::Clamp};
};

}  // namespace skyproof::passes
