#include "passes/pipeline.hpp"

#include <utility>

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
    HostPass hostPass = std::exchange(hostPass_, {});
    upload(inputs, {});
    draw(underWholeSky, list);
    hostPass_ = std::move(hostPass);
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
    context.endPass("setup");

    // The opaque world comes first, so that the sky is shaded only where it shows.
    objects_.draw(context, list.objects.solid);
    context.endPass("solid objects");
    context.commands.flush();
    terrain_.draw(context, list.terrain);
    context.endPass("terrain");
    horizon_.draw(context, list.horizon);
    context.endPass("horizon");
    if (solidIds != nullptr) *solidIds = context.target.readIds();

    dome_.draw(context, list.sky);
    objects_.draw(context, list.objects.skyboxes);
    stars_.draw(context, list.sky);
    sun_.draw(context, list.sky);
    moons_.draw(context, list.sky);
    context.endPass("sky");
    clouds_.draw(context, list.sky);
    context.endPass("clouds");

    if (hostPass_) drawHostPass(context);

    objects_.draw(context, list.objects.beyondWater, ObjectPass::Side::BeyondWater);
    liquids_.draw(context, list.liquids, list.sky.glitter);
    context.endPass("liquids");
    objects_.draw(context, list.objects.blended);
    context.endPass("blended objects");
    precipitation_.draw(context, list.sky);
    context.endPass("weather");
}

void Pipeline::drawHostPass(const PassContext& context) {
    const frame::FrameInputs& inputs = context.inputs;
    context.commands.lendTo([&] { hostPass_({frame::matricesOf(inputs.camera), inputs.sky, inputs.fog()}); });
    context.commands.setFrontFace(context.view.frontFace);
    context.target.resume();
    uniforms_.bind();
    context.endPass("host");
}

void Pipeline::resolve(const PassContext& context, const frame::DrawList& list) const {
    flare_.draw(context, list.sky);
    context.endPass("flare");
}

}  // namespace skyproof::passes
