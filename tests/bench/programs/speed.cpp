// What whole commands cost, and how that grows with ten times the work.

#include <nlohmann/json.hpp>

#include "support/files.hpp"
#include "timing.hpp"

namespace skyproof::bench {
namespace {

using nlohmann::json;

std::string costAndPeak(const test::Finished& run) {
    return fmt::format("{:.2f} s, {} MiB", run.wallTime.count() / 1000, run.peakBytes >> 20);
}

/// The quickest of three, after one that fills the caches of the demo world and of shaders.
test::Finished renderForest(const test::ScratchFolder& scratch, const std::vector<std::string>& flags) {
    std::vector<std::string> command{SKYPROOF_PROGRAM, "render", test::sourceFolder() / "manifests/world.json",
                                     "forest",         "-o",     scratch.path() / "forest.png"};
    command.insert(command.end(), flags.begin(), flags.end());
    mustRun(command);
    return std::ranges::min({mustRun(command), mustRun(command), mustRun(command)}, {}, &test::Finished::wallTime);
}

/// Times a passing run of checkpoints in rows of ten across map 0, each with its own heading and hour.
test::Finished runPictures(int count) {
    const test::ScratchFolder scratch;
    json checkpoints;
    for (int i = 0; i < count; ++i) {
        const int rows = count / 10, row = i / 10;
        checkpoints.push_back({{"name", fmt::format("view-{}", i)},
                               {"map", 0},
                               {"position", {-1000 + 2000 * (row + 0.5) / rows, -1100 + 150 * (i % 10)}},
                               {"aboveGround", 35},
                               {"pose", {{"yaw", 137 * i % 360}, {"pitch", -8}}},
                               {"gameTime", 53 * i},
                               {"size", {640, 360}}});
    }
    const auto manifest = scratch.put("suite.json", json{{"checkpoints", checkpoints}}.dump());
    const std::vector<std::string> run{SKYPROOF_PROGRAM, "run",   manifest,
                                       "--images-only",  "--out", scratch.path() / "out"};
    mustRun(run, 1);
    mustRun({SKYPROOF_PROGRAM, "approve", scratch.path() / "out"});
    return mustRun(run);
}

void measureCommands() {
    const test::ScratchFolder scratch;
    fmt::print("| `render` of the forest at 1280x720, process start to PNG | {} |\n",
               costAndPeak(renderForest(scratch, {"--size", "1280x720"})));
    fmt::print("| The same with ten times the pixels | {} |\n",
               costAndPeak(renderForest(scratch, {"--size", "4048x2277"})));

    for (const int count : {1'000, 10'000}) {
        json trees;
        for (int i = 0; i < count; ++i) {
            const int row = i / 100;
            trees.push_back({{"model", "World/Nature/Oak.m2"},
                             {"position", {100 + 20'000.0 * row / count, 2 * (i % 100) - 100, 900}}});
        }
        const json grove{
            {"name", "grove"}, {"map", 0}, {"position", {0, 0, 980}}, {"pose", {{"pitch", -20}}}, {"entities", trees}};
        const std::vector<std::string> command{
            SKYPROOF_PROGRAM, "render", scratch.put("grove.json", json{{"checkpoints", json::array({grove})}}.dump()),
            "grove",          "-o",     scratch.path() / "grove.png"};
        mustRun(command);
        fmt::print("| `render` of {} oaks, all in view | {} |\n", count, costAndPeak(mustRun(command)));
    }
    for (const int count : {10, 100}) {
        const test::Finished run = runPictures(count);
        fmt::print("| `run --images-only` on {} checkpoints at 640x360 | {}; {:.3f} s a checkpoint |\n", count,
                   costAndPeak(run), run.wallTime.count() / 1000 / count);
    }
}

}  // namespace
}  // namespace skyproof::bench

int main(int argc, char** argv) {
    return skyproof::bench::runMain(argc, argv, 0, 0, "", [](const auto&) { skyproof::bench::measureCommands(); });
}
