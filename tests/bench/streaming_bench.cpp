
#include <benchmark/benchmark.h>

#include <skyproof/world.hpp>

#include "demo/demo.hpp"
#include "streaming/decode.hpp"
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
    const streaming::TileAssetKey key{
        world::adtName(map, {32, 32}), {32, 32}, world::loadWdt(world.files(), map)->blend, LayerSet{}.others()};
    const assets::FileSystem files = world.files().withoutTimeout();
    for ([[maybe_unused]] auto iteration : state) benchmark::DoNotOptimize(streaming::decode(files, key));
}
BENCHMARK(decodeTileAsset)->Unit(benchmark::kMillisecond);

struct NoGpu : streaming::Uploader {
    streaming::Location allocate(const streaming::Part& /*part*/) override { return {}; }
    void upload(const streaming::Part& /*part*/, streaming::Location /*location*/,
                streaming::Slice /*slice*/) override {}
    void release(const streaming::Part& /*part*/, streaming::Location /*location*/) override {}
};

/// The scheduler's own work over a whole warm load under the least budget.
void scheduleWarmLoad(benchmark::State& state) {
    const auto world = std::make_shared<const World>(std::vector{demo::cachedWorld()});
    NoGpu gpu;
    streaming::WorldStream stream(world, gpu, {.workers = 2, .cacheBytes = std::size_t{1} << 30});
    stream.setScene({world->findMap("0")});
    stream.replan({}, {});
    stream.scheduler().finishRequired();
    std::int64_t frames = 0;
    for ([[maybe_unused]] auto iteration : state) {
        stream.unload();
        stream.replan({}, {});
        for (; stream.scheduler().pendingRoots() > 0; ++frames)
            stream.scheduler().spend({Budget::kLeastUploadBytes}, Pacing::Lockstep);
    }
    state.counters["frames"] = {double(frames), benchmark::Counter::kAvgIterations};
}
BENCHMARK(scheduleWarmLoad)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace skyproof
