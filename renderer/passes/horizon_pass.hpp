#pragma once

#include "frame/horizon_draw.hpp"
#include "passes/context.hpp"
#include "passes/warm_up_resources.hpp"

namespace skyproof::passes {

class HorizonPass {
public:
    explicit HorizonPass(const gl::ShaderLibrary& shaders);

    void warmUp(PassContext& context, const WarmUpResources& resources);
    void draw(PassContext& context, const frame::HorizonDraw& horizon);

private:
    gl::Program program_;
    gl::VertexArray vertices_;
};

}  // namespace skyproof::passes
