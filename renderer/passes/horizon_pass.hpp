#pragma once

#include "frame/horizon_draw.hpp"
#include "passes/context.hpp"
#include "passes/dummies.hpp"

namespace skyproof::passes {

class HorizonPass {
public:
    explicit HorizonPass(const gl::ShaderLibrary& shaders);

    void warmUp(Context& context, const Dummies& dummies);
    void draw(Context& context, const frame::HorizonDraw& horizon);

private:
    gl::Program program_;
    gl::VertexArray vertices_;
};

}  // namespace skyproof::passes
