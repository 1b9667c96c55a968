#pragma once

#include <future>
#include <map>
#include <span>

#include <skyproof/renderer.hpp>

#include "frame/occlusion.hpp"
#include "frame/prepared_frame.hpp"
#include "passes/frame_uniforms.hpp"
#include "passes/pass_set.hpp"

namespace skyproof::passes {

/// All the render passes, in their order. A frame calls `upload` and `drawShadowMaps` once, `draw` for each view, and
/// then `resolve`.
class Pipeline {
public:
    /// Compiles the standard look's shaders. The library must outlive the pipeline.
    explicit Pipeline(gl::ShaderLibrary& shaders) : shaders_(shaders) { compile({}); }

    /// Makes a shading's passes the current ones, and compiles them if they are new.
    void compile(const Shading& shading);

    /// Warms up the look of the context's scene.
    void warmUp(const PassContext& context, const WarmUpResources& resources, gl::Target& picture);

    /// Sends the GPU what all the frame's views share.
    void upload(const frame::FrameInputs& inputs, const frame::PosedScene& scene);

    void drawShadowMaps(const PassContext& context, std::span<const frame::ShadowMap> maps);

    /// Draws one view's list into the context's target. `solidIds`, if given, gets the ids of the opaque world alone.
    void draw(const PassContext& context, const frame::DrawList& list,
              std::future<Raster<ObjectId>>* solidIds = nullptr);

    /// Finishes the view that was drawn last, with the effects that read the whole target. `picture` is the context's
    /// target, unless the look has more than one sample.
    void resolve(const PassContext& context, const frame::DrawList& list, gl::Target& picture);

    void setHostPass(HostPass pass) { hostPass_ = std::move(pass); }

    /// Whether to read the depth back during a frame, to skip what it hides. The picture is the same.
    void setCullsHidden(bool culls) { cullsHidden_ = culls; }

    FrameUniforms& uniforms() { return uniforms_; }

private:
    frame::OcclusionMap drawOccluders(const PassContext& context, const frame::DrawList& list);
    frame::OcclusionMap drawSolids(const PassContext& context, const frame::DrawList& list);
    void drawSky(const PassContext& context, const frame::DrawList& list);
    void drawHostPass(const PassContext& context);

    gl::ShaderLibrary& shaders_;
    HostPass hostPass_;
    bool cullsHidden_ = false;
    FrameUniforms uniforms_;
    std::map<Shading, PassSet> compiled_;
    PassSet* passes_ = nullptr;
};

}  // namespace skyproof::passes
