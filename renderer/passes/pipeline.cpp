#include "passes/pipeline.hpp"

namespace skyproof::passes {

Pipeline::Pipeline(const gl::ShaderLibrary& shaders)
    : terrain_(shaders), horizon_(shaders), liquids_(shaders), objects_(shaders), sky_(shaders) {}

void Pipeline::warmUp(PassContext& context, const frame::FrameInputs& inputs, const WarmUpResources& resources) {
    uniforms_.writeAndBind(inputs);
    terrain_.warmUp(context, resources);
    horizon_.warmUp(context, resources);
    liquids_.warmUp(context, resources);
    objects_.warmUp(context, resources);
    sky_.warmUp(context);
}

void Pipeline::draw(PassContext& context, const frame::FrameInputs& inputs, const frame::DrawList& list) {
    uniforms_.writeAndBind(inputs);
    objects_.upload(list.objects);

    // What is opaque comes first, so that the sky is shaded only where it shows.
    objects_.draw(context, list.objects.solid);
    context.commands.flush();
    terrain_.draw(context, list.terrain);
    horizon_.draw(context, list.horizon);
    if (context.solidIds != nullptr) *context.solidIds = context.target.readIds();
    sky_.drawBackground(context, [&] { objects_.draw(context, list.objects.skyboxes); });

    objects_.draw(context, list.objects.beyondWater, ObjectPass::Side::BeyondWater);
    liquids_.draw(context, list.liquids);
    objects_.draw(context, list.objects.blended);
    sky_.drawForeground(context);
}

}  // namespace skyproof::passes
