#pragma once

#include "frame/liquid_draws.hpp"
#include "passes/context.hpp"
#include "passes/warm_up_resources.hpp"

namespace skyproof::passes {

class LiquidPass {
public:
    explicit LiquidPass(const gl::ShaderLibrary& shaders);

    void warmUp(PassContext& context, const WarmUpResources& resources);
    void draw(PassContext& context, const std::vector<frame::LiquidDraw>& draws);

private:
    gl::Program water_, molten_;
    gl::VertexArray vertices_;
    gl::Sampler tiled_{gl::Filter::Trilinear, gl::Wrap::Repeat, gl::Wrap::Repeat};
};

}  // namespace skyproof::passes
