#include "passes/dome_pass.hpp"

namespace skyproof::passes {

void DomePass::draw(const PassContext& context, const frame::SkyDraws& draws) const {
    if (!draws.dome) return;
    objectId_.set(*draws.dome);
    context.commands.use(program_, backdropState(gl::Blend::Off));
    context.commands.drawGenerated(kQuadVertices * DOME_COLUMNS, DOME_ROWS_ABOVE + DOME_ROWS_BELOW);
}

}  // namespace skyproof::passes
