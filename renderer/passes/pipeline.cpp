#include "passes/pipeline.hpp"

namespace skyproof::passes {

Pipeline::Pipeline(gl::ShaderLibrary& shaders)
    : terrain_(shaders),
      horizon_(shaders),
      liquids_(shaders),
      objects_(shaders),
      dome_(shaders),
      stars_(shaders),
      sun_(shaders),
      moons_(shaders),
      clouds_(shaders),
      precipitation_(shaders),
      flare_(shaders) {}

void Pipeline::warmUp(const PassContext& context, const WarmUpResources& resources) {
    const glm::vec3 ahead = context.inputs.camera.pose.forward();
    const SkyFrame wholeSky{.light = {.cloudDensity = 0.5F},
                            .sun = {.direction = ahead, .intensity = 1, .diameter = {4}, .glare = 1},
                            .moons = {{.direction = ahead, .intensity = 1, .diameter = {4}}},
                            .stars = {1},
                            .precipitation = 0.1F};
    const frame::FrameInputs inputs{context.inputs.camera, context.inputs.scene, wholeSky};
    const PassContext underWholeSky{context.commands, context.target, context.pools, inputs, context.view};
    frame::ObjectTable ids(false);
    const frame::DrawList list{.sky = frame::skyDraws(inputs, context.view, ids)};
    upload(inputs, {});
    draw(underWholeSky, list);
    resolve(underWholeSky, list);

    terrain_.warmUp(context, resources);
    horizon_.warmUp(context, resources);
    liquids_.warmUp(context, resources);
    objects_.warmUp(context, resources);
}

void Pipeline::upload(const frame::FrameInputs& inputs, const frame::PosedScene& scene) {
    uniforms_.setFrame(inputs);
    objects_.uploadPoses(scene.objects);
}

void Pipeline::draw(const PassContext& context, const frame::DrawList& list, std::future<Raster<ObjectId>>* solidIds) {
    uniforms_.setView(context.inputs, context.view, list.sky);
    context.commands.setFrontFace(context.view.frontFace);
    objects_.uploadInstances(list.objects);

    // The opaque world comes first, so that the sky is shaded only where it shows.
    objects_.draw(context, list.objects.solid);
    context.commands.flush();
    terrain_.draw(context, list.terrain);
    horizon_.draw(context, list.horizon);
    if (solidIds != nullptr) *solidIds = context.target.readIds();

    dome_.draw(context, list.sky);
    objects_.draw(context, list.objects.skyboxes);
    stars_.draw(context, list.sky);
    sun_.draw(context, list.sky);
    moons_.draw(context, list.sky);
    clouds_.draw(context, list.sky);

    objects_.draw(context, list.objects.beyondWater, ObjectPass::Side::BeyondWater);
    liquids_.draw(context, list.liquids, list.sky.glitter);
    objects_.draw(context, list.objects.blended);
    precipitation_.draw(context, list.sky);
}

void Pipeline::resolve(const PassContext& context, const frame::DrawList& list) const {
    flare_.draw(context, list.sky);
}

}  // namespace skyproof::passes
