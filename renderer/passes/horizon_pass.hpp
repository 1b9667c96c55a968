#pragma once

#include "frame/horizon_draw.hpp"
#include "passes/pass_context.hpp"
#include "passes/warm_up_resources.hpp"

namespace skyproof::passes {

class HorizonPass {
public:
    explicit HorizonPass(gl::ShaderLibrary& shaders);

    void warmUp(const PassContext& context, const WarmUpResources& resources);
    void draw(const PassContext& context, const frame::HorizonDraw& horizon);

private:
    gl::Program program_;
    gl::Uniform<ObjectId> objectId_{program_, "objectId"};
    gl::VertexArray vertices_;
};

}  // namespace skyproof::passes
