#include "passes/sun_pass.hpp"

#include "passes/sky_block.hpp"

namespace skyproof::passes {

void SunPass::draw(const PassContext& context) const {
    constexpr float kCoronaRadii = 5;
    const Sun& sun = context.sky.sun;
    if (context.hidden.contains(Layer::Sun) || sun.intensity * discVisibility(context.sky) <= 0) return;
    program_.set("objectId", context.objects.add(Layer::Sun, "sun"));
    placeDisc(program_, sun.direction, sun.diameter, kCoronaRadii);
    context.commands.use(program_, backdropState(gl::Blend::Screen));
    context.commands.drawGenerated(kQuadVertices);
}

}  // namespace skyproof::passes
