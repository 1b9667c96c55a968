
#include <benchmark/benchmark.h>

#include <skyproof/world.hpp>

#include "demo/demo.hpp"
#include "query/state.hpp"
#include "store/decode.hpp"
#include "streaming/world_stream.hpp"
#include "world/map_files.hpp"

namespace skyproof {
namespace {

void planFullMap(benchmark::State& state) {
    formats::Wdt map;
    map.present.set();
    const streaming::Policy policy = streaming::Policy::of(Quality::high());
    for (double x = 0; [[maybe_unused]] auto iteration : state) {
        x = x > 9000 ? -9000 : x + 37;
        benchmark::DoNotOptimize(streaming::planTiles(map, {{x, x / 3, 0}, {70, 20, 0}}, policy));
    }
}
BENCHMARK(planFullMap)->Unit(benchmark::kMicrosecond);

/// From the file's name to meshes that are ready to upload.
void decodeTileAsset(benchmark::State& state) {
    const World world({demo::cachedWorld()});
    const Map map = world.findMap("0");
    const auto key = store::tileKey(map, {32, 32}, world.state().lookup().wdt(map)->blend, formats::AdtParts::all());
    const assets::FileSystem files = world.files().withoutTimeout();
    for ([[maybe_unused]] auto iteration : state) benchmark::DoNotOptimize(store::decodeAsset(files, key));
}
BENCHMARK(decodeTileAsset)->Unit(benchmark::kMillisecond);

struct NoGpu : streaming::Uploader {
    streaming::Location allocate(const store::Part& /*part*/) override { return {}; }
    void upload(const store::Part& /*part*/, streaming::Location /*location*/, streaming::Slice /*slice*/) override {}
    void release(const store::Part& /*part*/, streaming::Location /*location*/) override {}
};

/// The scheduler's own work over a whole warm load under the least budget.
void scheduleWarmLoad(benchmark::State& state) {
    const auto world = std::make_shared<const World>(std::vector{demo::cachedWorld()});
    NoGpu gpu;
    streaming::WorldStream stream(world->state().store, gpu, {.workers = 2});
    const auto replan = [&] {
        query::Lookup lookup = stream.beginFrame(Pacing::Lockstep);
        stream.replan(lookup, {}, {});
    };
    stream.setScene({world->findMap("0")});
    replan();
    stream.scheduler().finishRequired();
    std::int64_t frames = 0;
    for ([[maybe_unused]] auto iteration : state) {
        stream.unload();
        replan();
        for (; stream.scheduler().pendingRoots() > 0; ++frames)
            stream.scheduler().spend({Budget::kLeastUploadBytes}, Pacing::Lockstep);
    }
    state.counters["frames"] = {double(frames), benchmark::Counter::kAvgIterations};
}
BENCHMARK(scheduleWarmLoad)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace skyproof
