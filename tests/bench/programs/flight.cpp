// What streaming costs the frame thread in flight, and how much memory a long flight takes.

#include <limits>
#include <thread>

#include "demo/demo.hpp"
#include "run/headless_renderer.hpp"
#include "support/files.hpp"
#include "timing.hpp"

namespace skyproof::bench {
namespace {

constexpr double kYardsPerSecond = 70, kFramesPerSecond = 30;

/// Flies 1,400 yards across the demo world from a settled start, at `balanced` and under the `normal` budget.
std::vector<FrameStats> fly(Renderer& renderer, Pacing pacing) {
    const glm::dvec3 velocity = glm::dvec3(-0.6, -0.8, 0) * kYardsPerSecond;
    Camera camera{{400, 300, 160}, Pose::facing(velocity + glm::dvec3(0, 0, -10), {60}), {160, 90}};
    renderer.dropCaches();
    renderer.setBudget({}, pacing);
    renderer.setFocus({camera.eye, velocity});
    while (!renderer.settled()) renderer.frame(camera);

    std::vector<FrameStats> frames;
    auto due = std::chrono::steady_clock::now();
    while (frames.size() < 600) {
        camera.eye = camera.eye + velocity / kFramesPerSecond;
        renderer.setFocus({camera.eye, velocity});
        frames.push_back(renderer.frame(camera));
        due += std::chrono::microseconds(int(1e6 / kFramesPerSecond));
        if (pacing == Pacing::Realtime) std::this_thread::sleep_until(due);
    }
    return frames;
}

void measureStreaming() {
    run::HeadlessRenderer headless(std::make_shared<World>(std::vector{demo::cachedWorld()}), {});
    Renderer& renderer = headless.renderer();
    renderer.setScene({renderer.world().findMap("0")});
    renderer.warmUp({160, 90});

    std::vector<double> best;
    for (int round = 0; round < 5; ++round) {
        const std::vector<FrameStats> frames = fly(renderer, Pacing::Lockstep);
        best.resize(frames.size(), std::numeric_limits<double>::infinity());
        for (std::size_t i = 0; i < frames.size(); ++i) best[i] = std::min(best[i], frames[i].streamTime.count());
    }
    std::ranges::sort(best);
    fmt::print("| `streamMs` in flight | p99 {:.2f} ms, max {:.2f} ms |\n", best[(99 * best.size() - 1) / 100],
               best.back());

    const std::vector<FrameStats> frames = fly(renderer, Pacing::Realtime);
    fmt::print("| Realtime frames with a tile missing from view | {} of {} |\n",
               std::ranges::count_if(frames, [](const FrameStats& frame) { return frame.missingTiles > 0; }),
               frames.size());
}

/// The peak of a cold and a warm pass along the continent's diagonal, between two places given in yards from its
/// middle.
double peakMebibytes(const test::ScratchFolder& scratch, double from, double to) {
    const auto manifest =
        scratch.put("flight.json", fmt::format(R"({{"data": ["world"], "budgets": ["loose"], "checkpoints": [
        {{"name": "flight", "map": 0, "position": [{1}, {1}, 400], "pose": {{"yaw": 225, "pitch": -20}},
          "size": [320, 180], "path": {{"points": [[{0}, {0}, 400]], "speed": 1500}}}}]}})",
                                               from / std::numbers::sqrt2, to / std::numbers::sqrt2));
    return double(mustRun({SKYPROOF_PROGRAM, "run", manifest, "--out", scratch.path() / "out"}, 1).peakBytes) /
           (1 << 20);
}

void measureMemory() {
    const test::ScratchFolder scratch;
    mustRun({SKYPROOF_PROGRAM, "demo", scratch.path() / "world", "--tiles", "32"});
    const double whole = peakMebibytes(scratch, 10'000, -10'000);
    fmt::print("| Peak memory over 20,000 yards of `demo --tiles 32` | {:.0f} MiB |\n", whole);
    for (const auto& [name, from] : {std::pair{"middle", 1'000.0}, {"last", -8'000.0}}) {
        const double tenth = peakMebibytes(scratch, from, from - 2'000);
        fmt::print("| Over its {} tenth alone | {:.0f} MiB; the whole takes {:.1f}% more |\n", name, tenth,
                   100 * (whole / tenth - 1));
    }
}

}  // namespace
}  // namespace skyproof::bench

int main(int argc, char** argv) {
    using namespace skyproof::bench;
    return runMain(argc, argv, 0, 1, "[time|memory]", [](const std::vector<std::string>& only) {
        // Memory first: a child's peak counts what its parent held when it was started.
        if (only != std::vector<std::string>{"time"}) measureMemory();
        if (only != std::vector<std::string>{"memory"}) measureStreaming();
    });
}
