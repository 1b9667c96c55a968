#include <algorithm>
#include <thread>
#include <utility>

#include <fmt/core.h>
#include <glm/geometric.hpp>

#include <skyproof/error.hpp>
#include <skyproof/renderer.hpp>

#include "assets/loader.hpp"
#include "facade/pending_capture.hpp"
#include "facade/section_clock.hpp"
#include "gl/timer.hpp"
#include "passes/pipeline.hpp"
#include "query/sky.hpp"
#include "query/state.hpp"

namespace skyproof {

namespace {

streaming::Scheduler::Options schedulerOptions(const RendererOptions& options) {
    const int workers =
        options.workers > 0 ? options.workers : std::clamp(int(std::thread::hardware_concurrency()), 1, 8);
    return {workers, options.loadTimeout};
}

void validate(const Look& look) {
    if (look.clutterDensity < 0 || look.clutterDensity > Look::kMostClutterDensity) {
        throw InputError(fmt::format("a look's clutter density must be from 0 to {}, not {}", Look::kMostClutterDensity,
                                     look.clutterDensity));
    }
    if (look.samples < 1 || look.samples > Look::kMostSamples) {
        throw InputError(
            fmt::format("a look must have from 1 to {} samples, not {}", Look::kMostSamples, look.samples));
    }
}

}  // namespace

struct Renderer::State {
    State(std::shared_ptr<const World> of, const RendererOptions& options)
        : world(std::move(of)),
          library(options.shaderFolder),
          pipeline(library),
          shaders(library.filesUsed()),
          stream(world->state().store, pools, schedulerOptions(options)) {
        capturesUploadOnDemand = options.capturesUploadOnDemand;
        world->state().store.setAllowance(options.cacheBytes);
        if (!gl::isSoftware()) timer.emplace();
        // A GPU draws hidden triangles in less time than it takes to wait for its depth.
        pipeline.setCullsHidden(gl::isSoftware());
    }

    SkyFrame skyAt(query::Lookup& lookup, const WorldPoint& eye) const {
        if (stream.scene().map.folder.empty()) throw InputError("the renderer has no map: give it a scene first");
        return skyOverride ? *skyOverride : query::skyAt(lookup, stream.scene(), environment, eye);
    }

    SkyFrame easedSkyAt(query::Lookup& lookup, const WorldPoint& eye) {
        constexpr double kTeleportYards = 100;
        if (!smoothing || glm::length(eye - std::exchange(lastEye, eye)) > kTeleportYards) smoother.snap();
        pipeline.uniforms().setLightThreshold(smoothing ? smoothing->writeThreshold : 0);
        SkyFrame sky = smoother.step(skyAt(lookup, eye), smoothing.value_or(SkySmoothing{}).frameTime);
        // A sky that was resolved before the light tables arrived is wrong, so the next one must not ease from it.
        if (stream.lookupIsIncomplete()) smoother.snap();
        return sky;
    }

    /// Uploads what a capture will draw of the nearest tile, which is often most of it, while the workers decode the
    /// rest.
    void uploadNearest(const Camera& camera, const SkyFrame& sky) {
        if (!stream.decodeNearestTile()) return;
        const Camera sampled = frame::sampledCamera(camera, stream.scene().look);
        frame::ObjectTable unrecorded(false);
        frame::prepare(stream, {sampled, stream.scene(), sky}, unrecorded);
        stream.scheduler().uploadDrawn();
    }

    SkyFrame settle(const Camera& camera, bool uploads) {
        query::Lookup lookup = stream.beginFrame(Pacing::Lockstep);
        SkyFrame sky = skyAt(lookup, camera.eye);
        stream.replan(lookup, focus, sky);
        if (uploads) {
            stream.scheduler().finishRequired();
        } else {
            uploadNearest(camera, sky);
            stream.scheduler().decodeRequired();
        }
        return sky;
    }

    /// The first half of a frame: resolves the sky, plans, and spends one budget.
    SkyFrame spendBudget(const Camera& camera, facade::SectionClock& clock, FrameStats& stats) {
        settled = false;
        streaming::Scheduler& scheduler = stream.scheduler();
        query::Lookup lookup = stream.beginFrame(pacing);
        SkyFrame sky = easedSkyAt(lookup, camera.eye);
        const Milliseconds waitedForSky = scheduler.consultingTime();
        clock.setApart("wait", waitedForSky);
        clock.end("sky");

        stream.replan(lookup, focus, sky);
        clock.setApart("wait", scheduler.consultingTime() - waitedForSky);
        stats.streamTime = clock.end("plan");

        // Uploads come before any draw: llvmpipe blocks a write to a texture that a pending draw reads.
        const Milliseconds growthBefore = pools.growthTime();
        const streaming::BudgetSpent spent = scheduler.spend(budget, pacing);
        stats.poolTime = pools.growthTime() - growthBefore;
        clock.setApart("wait", spent.waitTime);
        clock.setApart("pools", stats.poolTime);
        stats.streamTime += clock.end("upload");

        stats.waitTime = scheduler.consultingTime() + spent.waitTime;
        stats.uploadBytes = spent.uploadBytes;
        stats.attaches = spent.attaches;
        settled = scheduler.pendingRoots() == 0 && !stream.lookupIsIncomplete();
        return sky;
    }

    /// Starts a frame on a cleared target, for a picture of this size.
    passes::PassContext begin(const frame::FrameInputs& inputs, const frame::View& view, Size size, bool withIds,
                              gl::Timer* gpuTimer = nullptr) {
        if (!target || target->size() != size) target.emplace(size);
        if (inputs.scene.look.samples == 1) {
            samples.reset();
        } else if (!samples || samples->size() != view.size) {
            samples.emplace(view.size);
        }
        gl::Target& drawn = samples ? *samples : *target;
        commands.beginFrame();
        drawn.begin(withIds);
        return {commands, drawn, pools, inputs, view, gpuTimer};
    }

    /// With `solidIds`, the target gets object ids too. Both pointers may be null. Returns the target that has the ids.
    const gl::Target& draw(const frame::FrameInputs& inputs, const frame::PreparedFrame& prepared, Size size,
                           std::future<Raster<ObjectId>>* solidIds, gl::Timer* gpuTimer) {
        const passes::PassContext context = begin(inputs, prepared.view, size, solidIds != nullptr, gpuTimer);
        pipeline.upload(inputs, prepared.scene);
        pipeline.drawShadowMaps(context, prepared.shadowMaps);
        pipeline.draw(context, prepared.list, solidIds);
        pipeline.resolve(context, prepared.list, target.value());
        commands.endFrame();
        return context.target;
    }

    /// Draws whatever has arrived, and starts to read it back.
    std::future<Capture> drawCapture(const Camera& camera, const SkyFrame& sky, const CaptureOptions& options) {
        const Camera sampled = frame::sampledCamera(camera, stream.scene().look);
        const frame::FrameInputs inputs{sampled, stream.scene(), sky};
        frame::ObjectTable objects(options.objects);
        frame::PreparedFrame prepared = frame::prepare(stream, inputs, objects);
        if (stream.scheduler().uploadDrawn()) {
            objects = frame::ObjectTable(options.objects);
            prepared = frame::prepare(stream, inputs, objects);
        }
        facade::PendingCapture read{.camera = camera};
        const gl::Target& drawn =
            draw(inputs, prepared, camera.size, options.objects ? &read.solidIds : nullptr, nullptr);
        read.capture = {.objects = objects.take(), .sky = sky};
        read.image = lastTarget().readColour();
        if (options.depth) read.depth = lastTarget().readDepth();
        if (options.objects) {
            read.ids = drawn.readIds();
            read.casterIds = drawn.readCasterIds();
        }
        return std::async(std::launch::deferred, facade::finish, std::move(read));
    }

    /// Makes room for as many tiles as the scene may hold. `dropCaches` keeps all the pages that there are by then.
    void reserveForTiles() {
        const std::size_t tiles = streaming::mostTilesHeld(streaming::Policy::of(stream.scene().quality));
        constexpr std::size_t kBufferBytesPerTile = std::size_t{1} << 20;
        query::Lookup lookup = world->state().lookup(/*allowsDamage=*/true);
        const formats::Wdt* wdt = stream.scene().map.folder.empty() ? nullptr : lookup.wdt(stream.scene().map);
        for (const formats::TerrainBlend blend : {formats::TerrainBlend::Painted, formats::TerrainBlend::Weighted}) {
            if (wdt == nullptr || wdt->blend == blend) pools.reserve(store::blendMapShape(blend), tiles);
        }
        pools.reserveBuffers(tiles * kBufferBytesPerTile);
        reservedPages = pools.pageCount();
    }

    const gl::Target& lastTarget() const {
        if (!target) throw InputError("the renderer has drawn no frame yet");
        return *target;
    }

    std::shared_ptr<const World> world;
    Environment environment;
    std::optional<SkyFrame> skyOverride;
    std::optional<SkySmoothing> smoothing;
    SkySmoother smoother;
    WorldPoint lastEye;
    Focus focus;
    Budget budget;
    Pacing pacing = Pacing::Lockstep;
    FrameSync sync = FrameSync::Finish;
    bool settled = false, capturesUploadOnDemand = false;

    gl::Commands commands;
    std::optional<gl::Timer> timer;  ///< None on a software device, whose timestamps mean nothing.
    gl::GpuPools pools;
    std::size_t reservedPages = 0;  ///< The pools' page count after the last `warmUp` or `reservePools`.
    std::optional<gl::Target> target;
    std::optional<gl::Target> samples;  ///< What is drawn to, if the look has more than one sample.
    gl::ShaderLibrary library;
    passes::Pipeline pipeline;
    std::vector<ShaderFile> shaders;
    streaming::WorldStream stream;
};

Renderer::Renderer(std::shared_ptr<const World> world, const RendererOptions& options) {
    if (!world) throw InputError("a renderer needs a world");
    gl::requireFeatures();
    state_ = std::make_unique<State>(std::move(world), options);
}

Renderer::~Renderer() = default;

void Renderer::warmUp(Size size) {
    State& state = *state_;
    unload();
    state.pools.shrinkTo(0);
    {
        const passes::WarmUpResources resources(state.pools);
        Scene scene{.look = state.stream.scene().look};
        scene.look.shadows = state.stream.scene().hasCastShadows();
        const Camera camera = frame::sampledCamera({.size = size}, scene.look);
        const SkyFrame sky;
        const frame::FrameInputs inputs{camera, scene, sky};
        const frame::View view(camera);
        const passes::PassContext context = state.begin(inputs, view, size, /*withIds=*/false);
        state.pipeline.warmUp(context, resources, state.target.value());
        state.commands.endFrame();
        glFinish();
    }
    state.reserveForTiles();
}

void Renderer::reservePools(const Camera& camera) {
    State& state = *state_;
    unload();
    state.pools.shrinkTo(0);
    query::Lookup lookup = state.stream.beginFrame(Pacing::Lockstep);
    state.stream.replan(lookup, state.focus, state.skyAt(lookup, camera.eye));
    state.stream.scheduler().makeRoom();
    unload();
    state.reserveForTiles();
}

void Renderer::setScene(const Scene& scene) {
    if (scene != state_->stream.scene()) {
        validate(scene.look);
        state_->pipeline.compile(passes::Shading::of(scene));
        state_->shaders = state_->library.filesUsed();
        state_->settled = false;
        state_->smoother.snap();
    }
    state_->stream.setScene(scene);
}

void Renderer::setEnvironment(const Environment& environment) {
    state_->environment = environment;
}
void Renderer::overrideSky(const std::optional<SkyFrame>& sky) {
    state_->skyOverride = sky;
}
void Renderer::setSkySmoothing(const std::optional<SkySmoothing>& smoothing) {
    state_->smoothing = smoothing;
}
void Renderer::setFocus(const Focus& focus) {
    state_->focus = focus;
}

void Renderer::setBudget(const Budget& budget, Pacing pacing) {
    if (budget.uploadBytesPerFrame < Budget::kLeastUploadBytes) {
        throw InputError(fmt::format("a budget of {} bytes a frame is under the least, {}", budget.uploadBytesPerFrame,
                                     Budget::kLeastUploadBytes));
    }
    if (budget.attachesPerFrame.value_or(1) < 1) throw InputError("a budget must allow at least one attach a frame");
    state_->budget = budget;
    state_->pacing = pacing;
}

void Renderer::setHostPass(HostPass pass) {
    state_->pipeline.setHostPass(std::move(pass));
}

void Renderer::setFrameSync(FrameSync sync) {
    state_->sync = sync;
}

FrameMatrices Renderer::matricesOf(const Camera& camera) {
    return frame::matricesOf(camera);
}

FrameStats Renderer::frame(const Camera& camera, std::optional<FramebufferName> target) {
    State& state = *state_;
    state.stream.scheduler().uploadTheRest();
    FrameStats stats;
    facade::SectionClock clock;
    const SkyFrame sky = state.spendBudget(camera, clock, stats);

    const Camera sampled = frame::sampledCamera(camera, state.stream.scene().look);
    const frame::FrameInputs inputs{sampled, state.stream.scene(), sky};
    frame::ObjectTable objects(false);
    const frame::PreparedFrame prepared = frame::prepare(state.stream, inputs, objects);
    clock.end("cull");

    const bool waits = state.sync == FrameSync::Finish;
    gl::Timer* timer = waits && state.timer ? &*state.timer : nullptr;
    if (timer != nullptr) timer->start();
    state.draw(inputs, prepared, camera.size, nullptr, timer);
    if (target) state.target->copyColourTo(GLuint(*target));
    if (target && timer != nullptr) timer->end("copy");
    clock.end("submit");

    (waits ? glFinish : glFlush)();
    clock.end("finish");
    stats.time = clock.elapsed() - stats.waitTime;
    if (timer != nullptr) {
        stats.gpuSections = timer->sections();
        stats.gpuTime = stats.gpuSections.back().start + stats.gpuSections.back().duration;
    }
    gl::throwOnError();

    stats.draws = state.commands.counts().draws;
    stats.triangles = state.commands.counts().triangles;
    stats.residentTiles = state.stream.residentTiles();
    stats.missingTiles = prepared.list.missingTiles;
    stats.sections = clock.take();
    return stats;
}

bool Renderer::settled() const {
    return state_->settled;
}

void Renderer::settle(const Camera& camera) {
    state_->settle(camera, /*uploads=*/true);
}

Capture Renderer::capture(const Camera& camera, const CaptureOptions& options) {
    return startCapture(camera, options).get();
}

std::future<Capture> Renderer::startCapture(const Camera& camera, const CaptureOptions& options) {
    State& state = *state_;
    const SkyFrame sky = state.settle(camera, /*uploads=*/!state.capturesUploadOnDemand);
    state.pipeline.uniforms().setLightThreshold(0);
    return state.drawCapture(camera, sky, options);
}

Capture Renderer::captureFrame(const Camera& camera, const CaptureOptions& options) {
    FrameStats stats;
    facade::SectionClock clock;
    return state_->drawCapture(camera, state_->spendBudget(camera, clock, stats), options).get();
}

Image Renderer::lastPicture() const {
    return state_->lastTarget().readColour().get();
}

TextureName Renderer::lastDepth() const {
    return TextureName{state_->lastTarget().depth().name()};
}

std::vector<std::string> Renderer::missingAssets() const {
    return assets::filesWith(Problem::Kind::Missing, problems());
}

std::vector<Problem> Renderer::problems() const {
    return state_->stream.problems();
}

Metrics Renderer::metrics() const {
    Metrics metrics;
    state_->stream.scheduler().describe(metrics);
    state_->pipeline.uniforms().describe(metrics);
    metrics.residentTiles = state_->stream.residentTiles();
    metrics.gpuBytes = state_->pools.usedBytes();
    metrics.gpuPoolBytes = state_->pools.allocatedBytes();
    metrics.glObjects = gl::Handle::alive();
    return metrics;
}

const std::vector<ShaderFile>& Renderer::shaders() const {
    return state_->shaders;
}

const World& Renderer::world() const {
    return *state_->world;
}

void Renderer::unload() {
    state_->stream.unload();
    state_->settled = false;
}

void Renderer::dropCaches() {
    unload();
    state_->pools.shrinkTo(state_->reservedPages);
    state_->stream.scheduler().resetCounts();
    state_->world->dropCaches();
}

}  // namespace skyproof
