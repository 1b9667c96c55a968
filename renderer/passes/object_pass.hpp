#pragma once

#include <optional>

#include "frame/object_calls.hpp"
#include "passes/context.hpp"
#include "passes/warm_up_resources.hpp"

namespace skyproof::passes {

/// Draws doodads, buildings, entities and skyboxes, with their particles and ribbons.
class ObjectPass {
public:
    /// Which part is drawn, of what is cut at a waterline.
    enum class Side : std::uint8_t { BeforeWater, BeyondWater };

    explicit ObjectPass(const gl::ShaderLibrary& shaders);

    void warmUp(PassContext& context, const WarmUpResources& resources);
    /// Comes once a frame, before any of its calls are drawn.
    void upload(const frame::ObjectDraws& draws);
    void draw(PassContext& context, const std::vector<frame::ObjectCall>& calls, Side side = Side::BeforeWater);

private:
    void uploadPoses(const std::vector<glm::vec4>& rows);

    std::vector<gl::Program> programs_;  // By frame::ObjectShader.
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
