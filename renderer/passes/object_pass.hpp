#pragma once

#include <map>
#include <optional>

#include "frame/posed_objects.hpp"
#include "passes/pass_context.hpp"
#include "passes/shading.hpp"
#include "passes/warm_up_resources.hpp"

namespace skyproof::passes {

/// Draws doodads, buildings, entities and skyboxes, with their particles and ribbons.
class ObjectPass {
public:
    /// Which side of a waterline to draw, for the items that one cuts.
    enum class Side : std::uint8_t { BeforeWater, BeyondWater };

    ObjectPass(gl::ShaderLibrary& shaders, const Shading& shading);

    void warmUp(const PassContext& context, const WarmUpResources& resources);
    void warmUpCasters(const PassContext& context, const WarmUpResources& resources);
    /// Call this once a frame.
    void uploadPoses(const frame::PosedObjects& posed);
    /// Call this once a view, before any of the view's calls are drawn.
    void uploadInstances(const frame::ObjectDraws& draws) { instances_.replace(draws.instances); }
    void draw(const PassContext& context, const std::vector<frame::ObjectCall>& calls, Side side = Side::BeforeWater);

    /// Draws into a shadow map.
    void drawCasters(const PassContext& context, const std::vector<frame::ObjectCall>& calls);

private:
    struct Variant {
        gl::Program program;
        gl::Uniform<bool> beyondWater{program, "beyondWater"};
    };

    void bindInputs(const PassContext& context, const frame::ObjectCall& call);

    std::map<frame::ObjectShader, Variant> variants_;
    std::map<frame::ObjectShader, gl::Program> casters_;
    gl::VertexArray vertices_;
    gl::Buffer instances_, effectVertices_, quadIndices_;
    std::optional<gl::Texture> poses_;
    int poseLines_ = 0;
    gl::Texture unused_;  // For a stage that has no texture: drivers compile anew for a unit that is left empty.
    gl::Sampler repeating_{gl::Filter::Trilinear, gl::Wrap::Repeat, gl::Wrap::Repeat};
    gl::Sampler clamping_{gl::Filter::Trilinear, gl::Wrap::Clamp, gl::Wrap::Clamp};
    gl::Sampler exact_{gl::Filter::Nearest, gl::Wrap::Clamp, gl::Wrap::Clamp};
};

}  // namespace skyproof::passes
