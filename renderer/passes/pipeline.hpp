#pragma once

#include <future>

#include <skyproof/host.hpp>

#include "frame/draw_list.hpp"
#include "passes/cloud_pass.hpp"
#include "passes/dome_pass.hpp"
#include "passes/flare_pass.hpp"
#include "passes/frame_uniforms.hpp"
#include "passes/horizon_pass.hpp"
#include "passes/liquid_pass.hpp"
#include "passes/moon_pass.hpp"
#include "passes/object_pass.hpp"
#include "passes/precipitation_pass.hpp"
#include "passes/star_pass.hpp"
#include "passes/sun_pass.hpp"
#include "passes/terrain_pass.hpp"

namespace skyproof::passes {

/// All the render passes, in their order. A frame calls `upload` once, `draw` for each view, and then `resolve`.
class Pipeline {
public:
    explicit Pipeline(gl::ShaderLibrary& shaders);

    void warmUp(const PassContext& context, const WarmUpResources& resources);

    /// Sends the GPU what all the frame's views share.
    void upload(const frame::FrameInputs& inputs, const frame::PosedScene& scene);
    /// Draws one view's list into the context's target. `solidIds`, if given, gets the ids of the opaque world alone.
    void draw(const PassContext& context, const frame::DrawList& list,
              std::future<Raster<ObjectId>>* solidIds = nullptr);
    /// Finishes the picture of the view that was drawn last, with the effects that read the whole target.
    void resolve(const PassContext& context, const frame::DrawList& list) const;

    void setHostPass(HostPass pass) { hostPass_ = std::move(pass); }
    FrameUniforms& uniforms() { return uniforms_; }

private:
    void drawHostPass(const PassContext& context);

    HostPass hostPass_;
    FrameUniforms uniforms_;
    TerrainPass terrain_;
    HorizonPass horizon_;
    LiquidPass liquids_;
    ObjectPass objects_;
    DomePass dome_;
    StarPass stars_;
    SunPass sun_;
    MoonPass moons_;
    CloudPass clouds_;
    PrecipitationPass precipitation_;
    FlarePass flare_;
};

}  // namespace skyproof::passes
