#include "passes/shadow_pass.hpp"

#include "frame/shadow_views.hpp"
#include "passes/screen_common.hpp"

namespace skyproof::passes {

namespace {

/// The maps lie two by two.
glm::ivec2 cellOfMap(int index) {
    return {index % 2, index / 2};
}

ShadowBlock shadowBlock(const frame::FrameInputs& inputs, std::span<const frame::ShadowMap> maps) {
    // With the casters' bias for slope, enough to keep a surface from shadowing itself.
    constexpr float kBiasTexels = 0.75F;

    const auto side = float(maps.front().view.size.width);
    const int samples = inputs.scene.look.samples;
    ShadowBlock block{.cascadeEnds = {frame::cascadeEnd(0, inputs.scene.quality).value,
                                      frame::cascadeEnd(1, inputs.scene.quality).value},
                      .spread = samples == 4 || samples == 16 ? 0.25F / side : 0};
    for (std::size_t map = 0; map < maps.size(); ++map) {
        const glm::mat4 rows = glm::transpose(maps[map].view.clipFromRelative);
        const glm::vec2 centre = (glm::vec2(cellOfMap(int(map))) + 0.5F) / 2.0F;
        const float texelYards = 2 / (side * glm::length(glm::vec3(rows[0])));
        block.rows.at(3 * map) = rows[0] / 4.0F + rows[3] * centre.x;
        block.rows.at(3 * map + 1) = rows[1] / 4.0F + rows[3] * centre.y;
        block.rows.at(3 * map + 2) = rows[2] + rows[3] * (kBiasTexels * texelYards / SHADOW_DEPTH_YARDS);
    }
    return block;
}

}  // namespace

ShadowPass::ShadowPass(gl::ShaderLibrary& shaders)
    : shade_{{shaders, "shadows", "screen.vert", "shadows/shade.frag", {{"TRACES", 0}}}},
      trace_{{shaders, "shadows", "screen.vert", "shadows/shade.frag", {{"TRACES", 1}}}} {}

void ShadowPass::beginMaps(const PassContext& context, std::span<const frame::ShadowMap> maps) {
    const int side = maps.front().view.size.width;
    const Size size{2 * side, 2 * side};
    if (std::exchange(side_, side) != side) {
        depths_.emplace(GL_DEPTH_COMPONENT32F, size);
        casterIds_.reset();
    }
    const bool withIds = context.target.hasIds();
    if (withIds && !casterIds_) casterIds_.emplace(GL_RGBA8, size);
    block_.write(shadowBlock(context.inputs, maps));

    glBindTextureUnit(UNIT_SHADOW_DEPTH, 0);
    glBindTextureUnit(UNIT_SHADOW_IDS, 0);
    framebuffer_.attach({nullptr, withIds ? &casterIds_.value() : nullptr}, &depths_.value());
    framebuffer_.bind(size);
    if (withIds) gl::clearOutput(OUTPUT_ID);
    gl::clearDepth();
}

void ShadowPass::selectMap(int index) const {
    const glm::ivec2 corner = cellOfMap(index) * side_;
    glViewport(corner.x, corner.y, side_, side_);
}

void ShadowPass::bindMaps() const {
    depths_.value().bind(UNIT_SHADOW_DEPTH, comparing_);
    block_.bind(BLOCK_SHADOWS);
}

void ShadowPass::shade(const PassContext& context) const {
    const ReadingDepth reading(context.target, exact_);
    context.target.sunlight().bind(UNIT_SCENE_SUNLIGHT, exact_);
    shade_.relativeFromClip.set(relativeFromClip(context.view));
    coverScreen(context.commands, shade_.program, screenState(gl::Blend::Subtract));
    if (context.target.hasIds()) {
        context.target.beginCasterIds();
        casterIds_.value().bind(UNIT_SHADOW_IDS, exact_);
        trace_.relativeFromClip.set(relativeFromClip(context.view));
        coverScreen(context.commands, trace_.program, screenState(gl::Blend::Off));
    }
    glBindTextureUnit(UNIT_SCENE_SUNLIGHT, 0);
}

}  // namespace skyproof::passes
