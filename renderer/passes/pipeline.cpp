#include "passes/pipeline.hpp"

namespace skyproof::passes {

Pipeline::Pipeline(const gl::ShaderLibrary& shaders)
    : terrain_(shaders), horizon_(shaders), liquids_(shaders), sky_(shaders) {}

void Pipeline::warmUp(Context& context, const frame::Setting& setting, const Dummies& dummies) {
    uniforms_.writeAndBind(setting);
    terrain_.warmUp(context, dummies);
    horizon_.warmUp(context, dummies);
    liquids_.warmUp(context, dummies);
    sky_.warmUp(context);
}

void Pipeline::draw(Context& context, const frame::Setting& setting, const frame::DrawList& list) {
    uniforms_.writeAndBind(setting);

    // What is opaque comes first, so that the sky is shaded only where it shows.
    terrain_.draw(context, list.terrain);
    horizon_.draw(context, list.horizon);
    sky_.drawBackground(context);

    liquids_.draw(context, list.liquids);
    sky_.drawForeground(context);
}

}  // namespace skyproof::passes
