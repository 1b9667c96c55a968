#include "passes/pipeline.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "frame/shadow_views.hpp"

namespace skyproof::passes {

namespace {

/// The solid calls that replace what is behind them, or the others, which are a model's further layers.
std::vector<frame::ObjectCall> solidCallsThat(const frame::DrawList& list, bool replace) {
    std::vector<frame::ObjectCall> calls;
    std::ranges::copy_if(list.objects.solid, std::back_inserter(calls), [&](const frame::ObjectCall& call) {
        return (call.pipeline.mix == frame::ObjectMix::Replace) == replace;
    });
    return calls;
}

std::size_t trianglesIn(std::span<const frame::ObjectCall> calls) {
    std::size_t count = 0;
    for (const frame::ObjectCall& call : calls) {
        for (const frame::DrawCommand& command : call.commands)
            count += std::size_t{command.indexCount} / 3 * command.instanceCount;
    }
    return count;
}

}  // namespace

void Pipeline::compile(const Shading& shading) {
    shaders_.setSharedDefines(shading.defines());
    passes_ = &compiled_.try_emplace(shading, shaders_, shading).first->second;
}

void Pipeline::warmUp(const PassContext& context, const WarmUpResources& resources, gl::Target& picture) {
    const glm::vec3 ahead = context.inputs.camera.pose.forward();
    const SkyFrame wholeSky{.light = {.cloudDensity = 0.5F},
                            .sun = {.direction = ahead, .intensity = 1, .diameter = {4}, .glare = 1},
                            .moons = {{.direction = ahead, .intensity = 1, .diameter = {4}}},
                            .stars = {1},
                            .precipitation = 0.1F};
    const frame::FrameInputs inputs{context.inputs.camera, context.inputs.scene, wholeSky};
    const PassContext underWholeSky{context.commands, context.target, context.pools, inputs, context.view};
    frame::ObjectTable ids(false);
    frame::DrawList list{.sky = frame::skyDraws(inputs, context.view, ids)};
    list.sky.discs = {{ahead, {4}, glm::vec4(1), resources.texture}};
    list.sky.glare = list.sky.discs.front();
    list.blobs = {{ahead * 10.F, 1}};
    list.hasGlow = true;
    std::vector<frame::ShadowMap> maps;
    for (const frame::View& view : frame::shadowViews(inputs)) maps.push_back({view});

    HostPass hostPass = std::exchange(hostPass_, {});
    upload(inputs, {});
    drawShadowMaps(underWholeSky, maps);
    draw(underWholeSky, list);
    hostPass_ = std::move(hostPass);

    // A driver compiles anew for each kind of framebuffer.
    const auto warmUpSurfaces = [&] {
        passes_->terrain.warmUp(context, resources);
        passes_->horizon.warmUp(context, resources);
        passes_->objects.warmUp(context, resources);
    };
    warmUpSurfaces();
    passes_->liquids.warmUp(context, resources);
    if (passes_->shadows) {
        context.target.collectSunlight();
        warmUpSurfaces();
        passes_->shadows->beginMaps(context, maps);
        passes_->terrain.warmUpCasters(context, resources);
        passes_->horizon.warmUp(context, resources);
        passes_->objects.warmUpCasters(context, resources);
        context.target.resume();
    }
    resolve(underWholeSky, list, picture);
}

void Pipeline::upload(const frame::FrameInputs& inputs, const frame::PosedScene& scene) {
    compile(Shading::of(inputs));
    uniforms_.setFrame(inputs, scene.objects.lamps);
    passes_->objects.uploadPoses(scene.objects);
}

void Pipeline::drawShadowMaps(const PassContext& context, std::span<const frame::ShadowMap> maps) {
    if (!passes_->shadows) return;
    ShadowPass& shadows = *passes_->shadows;
    shadows.beginMaps(context, maps);
    for (int index = 0; const auto& [view, casters] : maps) {
        shadows.selectMap(index++);
        uniforms_.setCamera(context.inputs, view);
        passes_->objects.uploadInstances(casters.objects);
        passes_->objects.drawCasters(context, casters.objects.solid);
        passes_->terrain.drawCasters(context, casters.terrain);
        passes_->horizon.draw(context, casters.horizon);
    }
    context.target.resume();
    shadows.bindMaps();
    context.endPass("shadow maps");
}

void Pipeline::draw(const PassContext& context, const frame::DrawList& list, std::future<Raster<ObjectId>>* solidIds) {
    uniforms_.setView(context.inputs, context.view, list.sky);
    context.commands.setFrontFace(context.view.frontFace);
    passes_->objects.uploadInstances(list.objects);
    context.endPass("setup");

    // The opaque world comes first, so that the sky is shaded only where it shows.
    const frame::OcclusionMap drawn = drawSolids(context, list);
    const frame::Unhidden rest{list, drawn};
    if (solidIds != nullptr) *solidIds = context.target.readIds();
    drawSky(context, list);
    passes_->objects.draw(context, rest.objects(list.objects.clutter));
    if (!list.objects.clutter.empty()) context.endPass("clutter");

    if (hostPass_) drawHostPass(context);

    passes_->objects.draw(context, rest.objects(list.objects.beyondWater), ObjectPass::Side::BeyondWater);
    passes_->liquids.draw(context, rest.liquids(), list.sky.glitter);
    context.endPass("liquids");
    passes_->objects.draw(context, rest.objects(list.objects.blended));
    context.endPass("blended objects");
    passes_->precipitation.draw(context, list.sky);
    context.endPass("weather");
}

/// Draws the opaque objects and the ground, from near to far in bands. Each band leaves out what those before it hide.
frame::OcclusionMap Pipeline::drawOccluders(const PassContext& context, const frame::DrawList& list) {
    // Each band ends in a wait for the rasteriser. A light frame does not earn that back, nor does a fourth band.
    constexpr std::size_t kTrianglesWorthBands = 200'000;
    constexpr float kNoEnd = std::numeric_limits<float>::infinity();

    const std::vector opaque = solidCallsThat(list, /*replace=*/true);
    const bool hasBands = cullsHidden_ && trianglesIn(opaque) >= kTrianglesWorthBands;
    const std::vector bandEnds = hasBands ? std::vector{60.F, 200.F, kNoEnd} : std::vector{kNoEnd};
    frame::OcclusionMap drawn;
    float from = 0;
    for (const float to : bandEnds) {
        const frame::Unhidden band{list, drawn, std::exchange(from, to), to};
        const std::vector objects = band.objects(opaque);
        const frame::TerrainDraws terrain = band.terrain();
        passes_->objects.draw(context, objects);
        context.endPass("solid objects");
        context.commands.flush();
        passes_->terrain.draw(context, terrain);
        context.endPass("terrain");
        if (cullsHidden_ && !(objects.empty() && terrain.batches.empty()))
            drawn = {context.view, context.target.depthsSoFar()};
    }
    return drawn;
}

frame::OcclusionMap Pipeline::drawSolids(const PassContext& context, const frame::DrawList& list) {
    if (passes_->shadows) context.target.collectSunlight();
    frame::OcclusionMap drawn = drawOccluders(context, list);
    const frame::Unhidden rest{list, drawn};
    passes_->objects.draw(context, rest.objects(solidCallsThat(list, /*replace=*/false)));
    passes_->horizon.draw(context, rest.horizon());
    context.endPass("horizon");
    if (passes_->blobs) passes_->blobs->draw(context, list);
    passes_->objects.draw(context, rest.objects(list.objects.overBlobs));
    if (passes_->shadows) passes_->shadows->shade(context);
    if (passes_->shadows || !list.blobs.empty()) context.endPass("shadows");
    return drawn;
}

void Pipeline::drawSky(const PassContext& context, const frame::DrawList& list) {
    passes_->dome.draw(context, list.sky);
    if (passes_->paintedSky) {
        // The client's skyboxes cover its stars and discs.
        passes_->objects.draw(context, list.objects.stars);
        passes_->stars.draw(context, list.sky);
        passes_->paintedSky->drawDiscs(context, list.sky);
        passes_->objects.draw(context, list.objects.skyboxes);
    } else {
        passes_->objects.draw(context, list.objects.skyboxes);
        passes_->stars.draw(context, list.sky);
    }
    passes_->sun.draw(context, list.sky);
    passes_->moons.draw(context, list.sky);
    context.endPass("sky");
    passes_->clouds.draw(context, list.sky);
    context.endPass("clouds");
}

void Pipeline::drawHostPass(const PassContext& context) {
    const frame::FrameInputs& inputs = context.inputs;
    context.commands.lendTo([&] { hostPass_({frame::matricesOf(inputs.camera), inputs.sky, inputs.fog()}); });
    context.commands.setFrontFace(context.view.frontFace);
    context.target.resume();
    uniforms_.bind();
    if (passes_->shadows) passes_->shadows->bindMaps();
    context.endPass("host");
}

void Pipeline::resolve(const PassContext& context, const frame::DrawList& list, gl::Target& picture) {
    passes_->flare.draw(context, list.sky);
    if (passes_->paintedSky) passes_->paintedSky->drawGlare(context, list.sky);
    context.endPass("flare");
    if (passes_->reduce) {
        passes_->reduce->draw(context.commands, context.target, picture);
        context.endPass("smoothing");
    }
    if (passes_->glow && list.hasGlow) {
        passes_->glow->draw(context.commands, picture, context.inputs.sky);
        context.endPass("glow");
    }
}

}  // namespace skyproof::passes
