#include "passes/sun_pass.hpp"

namespace skyproof::passes {

void SunPass::draw(const PassContext& context, const frame::SkyDraws& draws) const {
    constexpr float kCoronaRadii = 5;  // The dome draws the wider glow, which would be costly on this quad.
    if (!draws.sun) return;
    const Sun& sun = context.inputs.sky.sun;
    objectId_.set(*draws.sun);
    disc_.set(sun.direction, sun.diameter, kCoronaRadii);
    context.commands.use(program_, backdropState(gl::Blend::Screen));
    context.commands.drawGenerated(kQuadVertices);
}

}  // namespace skyproof::passes
