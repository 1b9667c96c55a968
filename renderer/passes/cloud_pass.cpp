#include "passes/cloud_pass.hpp"

#include "passes/sky_block.hpp"

namespace skyproof::passes {

void CloudPass::draw(const Context& context) const {
    if (cloudOpacity(context.sky, context.hidden) <= 0) return;
    program_.set("objectId", context.objects.add(Layer::Clouds, "clouds"));
    context.commands.use(program_, backdropState(gl::Blend::Alpha));
    context.commands.drawGenerated(3);
}

}  // namespace skyproof::passes
