#pragma once

#include <optional>

#include "frame/liquid_draws.hpp"
#include "frame/sky_draws.hpp"
#include "passes/pass_context.hpp"
#include "passes/shading.hpp"
#include "passes/warm_up_resources.hpp"

namespace skyproof::passes {

class LiquidPass {
public:
    LiquidPass(gl::ShaderLibrary& shaders, const Shading& shading);

    void warmUp(const PassContext& context, const WarmUpResources& resources);
    void draw(const PassContext& context, const std::vector<frame::LiquidDraw>& draws, const frame::Glitter& glitter);

private:
    struct Variant {
        gl::Program program;
        gl::Uniform<glm::mat4> relativeFromSurface{program, "relativeFromSurface"};
        gl::Uniform<ObjectId> objectId{program, "objectId"};
        gl::Uniform<float> frameLayer{program, "frameLayer"};
        gl::Uniform<glm::vec2> scroll{program, "scroll"};
    };

    /// The uniforms that only water.frag has.
    struct Mirror {
        const gl::Program& program;
        gl::Uniform<glm::vec3> lowSky{program, "lowSky"}, highSky{program, "highSky"};
        gl::Uniform<glm::vec3> towardGlitter{program, "towardGlitter"}, glitterColour{program, "glitterColour"};
    };

    /// The uniforms that only client_water.frag has.
    struct Ramp {
        const gl::Program& program;
        gl::Uniform<glm::vec2> ramp{program, "ramp"};
        gl::Uniform<bool> isIndoors{program, "isIndoors"};
    };

    void setColours(const Light& light, const frame::LiquidDraw& draw) const;

    Variant water_, molten_;
    gl::Uniform<float> frameWeight_{water_.program, "frameWeight"};
    gl::Uniform<glm::vec4> shallow_{water_.program, "shallow"}, deep_{water_.program, "deep"};
    std::optional<Mirror> mirror_;
    std::optional<Ramp> ramp_;
    gl::VertexArray vertices_;
    gl::Sampler tiled_{gl::Filter::Trilinear, gl::Wrap::Repeat, gl::Wrap::Repeat};
};

}  // namespace skyproof::passes
