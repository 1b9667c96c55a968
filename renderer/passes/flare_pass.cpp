#include "passes/flare_pass.hpp"

namespace skyproof::passes {

void FlarePass::draw(const PassContext& context, const frame::SkyDraws& draws) const {
    constexpr float kGlareRadii = 13;  // Wide enough to bleed over whatever stands beside the sun.
    if (!draws.flare) return;
    const Sun& sun = context.inputs.sky.sun;
    objectId_.set(*draws.flare);
    strength_.set(sun.glare * draws.discVisibility);
    disc_.set(sun.direction, sun.diameter, kGlareRadii);

    context.target.resume(/*withDepth=*/false);
    context.target.depth().bind(UNIT_SCENE_DEPTH, sampler_);
    context.commands.use(program_,
                         {.depthTest = false, .depthWrite = false, .cullBackFaces = false, .blend = gl::Blend::Screen});
    context.commands.drawGenerated((1 + FLARE_GHOSTS) * kQuadVertices);
    glBindTextureUnit(UNIT_SCENE_DEPTH, 0);
    context.target.resume();
}

}  // namespace skyproof::passes
