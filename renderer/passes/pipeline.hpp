#pragma once

#include "frame/draw_list.hpp"
#include "passes/frame_uniforms.hpp"
#include "passes/horizon_pass.hpp"
#include "passes/liquid_pass.hpp"
#include "passes/object_pass.hpp"
#include "passes/sky_passes.hpp"
#include "passes/terrain_pass.hpp"

namespace skyproof::passes {

/// All the passes, in their order.
class Pipeline {
public:
    explicit Pipeline(const gl::ShaderLibrary& shaders);

    void warmUp(PassContext& context, const frame::FrameInputs& inputs, const WarmUpResources& resources);
    void draw(PassContext& context, const frame::FrameInputs& inputs, const frame::DrawList& list);
    FrameUniforms& uniforms() { return uniforms_; }

private:
    FrameUniforms uniforms_;
    TerrainPass terrain_;
    HorizonPass horizon_;
    LiquidPass liquids_;
    ObjectPass objects_;
    SkyPasses sky_;
};

}  // namespace skyproof::passes
