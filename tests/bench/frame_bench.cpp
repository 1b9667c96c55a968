// Settled frames of the demo world's densest forest, whole and with layers hidden. CPU time is the whole process's,
// so it counts llvmpipe's threads, and it holds still on a busy machine.
#include <benchmark/benchmark.h>

#include "manifest/load.hpp"
#include "run/headless_renderer.hpp"
#include "support/files.hpp"

namespace skyproof {
namespace {

void forestFrame(benchmark::State& state, LayerSet hidden) {
    const manifest::Manifest suite = manifest::loadView(test::sourceFolder() / "manifests/world.json", "forest", {});
    const auto world = run::openWorld(suite.data);
    run::RenderInputs view = run::resolve(*world, suite.checkpoints.front());
    view.camera.size = {1280, 720};
    view.scene.quality = Quality::balanced();
    view.scene.hidden = hidden;

    run::HeadlessRenderer headless(world, {});
    headless.capture(view);
    FrameStats stats = headless.renderer().frame(view.camera);
    for ([[maybe_unused]] auto iteration : state) stats = headless.renderer().frame(view.camera);
    state.counters["draws"] = stats.draws;
    state.counters["triangles"] = double(stats.triangles);
}

void timeWholeProcess(benchmark::internal::Benchmark* benchmark) {
    benchmark->Unit(benchmark::kMillisecond)->MeasureProcessCPUTime()->UseRealTime()->Iterations(100);
}

BENCHMARK_CAPTURE(forestFrame, whole, {})->Apply(timeWholeProcess);
BENCHMARK_CAPTURE(forestFrame, terrain, LayerSet{Layer::Terrain, Layer::Fog}.others())->Apply(timeWholeProcess);
BENCHMARK_CAPTURE(forestFrame, doodads, LayerSet{Layer::Doodads, Layer::Fog}.others())->Apply(timeWholeProcess);
BENCHMARK_CAPTURE(forestFrame, horizon, LayerSet{Layer::Horizon}.others())->Apply(timeWholeProcess);
BENCHMARK_CAPTURE(forestFrame, liquids, LayerSet{Layer::Liquids}.others())->Apply(timeWholeProcess);
BENCHMARK_CAPTURE(forestFrame, sky, LayerSet{Layer::Dome, Layer::Sun, Layer::Clouds, Layer::Flare}.others())
    ->Apply(timeWholeProcess);

}  // namespace
}  // namespace skyproof
