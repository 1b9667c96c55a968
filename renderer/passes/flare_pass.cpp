#include "passes/flare_pass.hpp"

#include "passes/screen_common.hpp"

namespace skyproof::passes {

void FlarePass::draw(const PassContext& context, const frame::SkyDraws& draws) const {
    constexpr float kGlareRadii = 13;  // Wide enough to bleed over whatever stands beside the sun.
    if (!draws.flare) return;
    const Sun& sun = context.inputs.sky.sun;
    objectId_.set(*draws.flare);
    strength_.set(sun.glare * draws.discVisibility);
    disc_.set(sun.direction, sun.diameter, kGlareRadii);

    const ReadingDepth reading(context.target, sampler_);
    context.commands.use(program_, screenState(gl::Blend::Screen));
    context.commands.drawGenerated((1 + FLARE_GHOSTS) * kQuadVertices);
}

}  // namespace skyproof::passes
