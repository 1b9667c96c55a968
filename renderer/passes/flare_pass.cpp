#include "passes/flare_pass.hpp"

#include "passes/sky_block.hpp"

namespace skyproof::passes {

void FlarePass::draw(const PassContext& context) const {
    constexpr float kGlareRadii = 13;
    const Sun& sun = context.sky.sun;
    const float strength = sun.glare * discVisibility(context.sky);
    const bool sunInView = context.view.sees(frame::EyeSphere{sun.direction, float(radians(sun.diameter) / 2)});
    if (context.hidden.contains(Layer::Flare) || strength <= 0 || !sunInView) return;
    program_.set("objectId", context.objects.add(Layer::Flare, "lens flare"));
    program_.set("strength", strength);
    placeDisc(program_, sun.direction, sun.diameter, kGlareRadii);

    context.target.resume(/*withDepth=*/false);
    context.target.depth().bind(UNIT_SCENE_DEPTH, sampler_);
    context.commands.use(program_,
                         {.depthTest = false, .depthWrite = false, .cullBackFaces = false, .blend = gl::Blend::Screen});
    context.commands.drawGenerated((1 + FLARE_GHOSTS) * kQuadVertices);
    glBindTextureUnit(UNIT_SCENE_DEPTH, 0);
    context.target.resume();
}

}  // namespace skyproof::passes
