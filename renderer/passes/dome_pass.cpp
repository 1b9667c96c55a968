#include "passes/dome_pass.hpp"

#include "passes/sky_block.hpp"

namespace skyproof::passes {

void DomePass::draw(const PassContext& context) const {
    if (context.hidden.contains(Layer::Dome)) return;
    program_.set("objectId", context.objects.add(Layer::Dome, "dome"));
    context.commands.use(program_, backdropState(gl::Blend::Off));
    context.commands.drawGenerated(kQuadVertices * DOME_COLUMNS, DOME_ROWS_ABOVE + DOME_ROWS_BELOW);
}

}  // namespace skyproof::passes
