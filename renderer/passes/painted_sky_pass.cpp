#include "passes/painted_sky_pass.hpp"

#include "passes/screen_common.hpp"

namespace skyproof::passes {

PaintedSkyPass::PaintedSkyPass(gl::ShaderLibrary& shaders)
    : discs_{{shaders, "painted sky", "sky/painted.vert", "sky/painted.frag", {{"GLARE", 0}}}},
      glare_{{shaders, "painted sky", "sky/painted.vert", "sky/painted.frag", {{"GLARE", 1}}}} {}

void PaintedSkyPass::drawDiscs(const PassContext& context, const frame::SkyDraws& draws) const {
    for (const frame::PaintedDisc& disc : draws.discs) {
        discs_.disc.set(disc.toward, disc.side, 1);
        paint(context, discs_, disc, backdropState(gl::Blend::Premultiplied));
    }
}

void PaintedSkyPass::drawGlare(const PassContext& context, const frame::SkyDraws& draws) const {
    if (!draws.glare) return;
    const Degrees sun = context.inputs.sky.sun.diameter;
    glare_.disc.set(draws.glare->toward, sun,
                    float(std::tan(radians(draws.glare->side) / 2) / std::tan(radians(sun) / 2)));
    const ReadingDepth reading(context.target, exact_);
    paint(context, glare_, *draws.glare, screenState(gl::Blend::Premultiplied));
}

void PaintedSkyPass::paint(const PassContext& context, const Variant& variant, const frame::PaintedDisc& disc,
                           const gl::State& state) const {
    variant.artLayer.set(float(disc.texture.first));
    variant.tint.set(disc.colour);
    variant.objectId.set(disc.id);
    context.pools.texture(disc.texture.page).bind(UNIT_STOCK_ART, clamping_);
    context.commands.use(variant.program, state);
    context.commands.drawGenerated(kQuadVertices);
}

}  // namespace skyproof::passes
