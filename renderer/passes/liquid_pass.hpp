#pragma once

#include "frame/liquid_draws.hpp"
#include "frame/sky_draws.hpp"
#include "passes/pass_context.hpp"
#include "passes/warm_up_resources.hpp"

namespace skyproof::passes {

class LiquidPass {
public:
    explicit LiquidPass(gl::ShaderLibrary& shaders);

    void warmUp(const PassContext& context, const WarmUpResources& resources);
    void draw(const PassContext& context, const std::vector<frame::LiquidDraw>& draws, const frame::Glitter& glitter);

private:
    struct Variant {
        gl::Program program;
        gl::Uniform<glm::mat4> relativeFromSurface{program, "relativeFromSurface"};
        gl::Uniform<ObjectId> objectId{program, "objectId"};
        gl::Uniform<float> frameLayer{program, "frameLayer"};
    };

    Variant water_, molten_;
    gl::Uniform<float> frameWeight_{water_.program, "frameWeight"};
    gl::Uniform<glm::vec4> shallow_{water_.program, "shallow"}, deep_{water_.program, "deep"};
    gl::Uniform<glm::vec3> lowSky_{water_.program, "lowSky"}, highSky_{water_.program, "highSky"};
    gl::Uniform<glm::vec3> towardGlitter_{water_.program, "towardGlitter"},
        glitterColour_{water_.program, "glitterColour"};
    gl::VertexArray vertices_;
    gl::Sampler tiled_{gl::Filter::Trilinear, gl::Wrap::Repeat, gl::Wrap::Repeat};
};

}  // namespace skyproof::passes
