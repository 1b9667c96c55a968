// What whole commands and their frames cost on a published map, Hawjiki/JadeForest over the client's tables, and on the
// demo world. A second program, such as an earlier release, is measured in turns with this one.
#include <cstdio>
#include <functional>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "support/files.hpp"
#include "timing.hpp"

namespace skyproof::bench {
namespace {

using nlohmann::json;
using Command = std::vector<std::string>;

/// The exit code of a run whose checkpoints have no goldens.
constexpr int kExitOfNewCheckpoints = 1;

struct TimedCommand {
    test::Finished process;
    json coldPass;  ///< The first pass of the first checkpoint, if the command timed any.
};

using Describe = std::function<std::string(const std::vector<TimedCommand>&)>;

std::string timeAndMemory(const std::vector<TimedCommand>& rounds) {
    std::vector<double> seconds, mebibytes;
    for (const TimedCommand& round : rounds) {
        seconds.push_back(round.process.wallTime.count() / 1000);
        mebibytes.push_back(double(round.process.peakBytes >> 20));
    }
    return fmt::format("{:.2f} s, {} MiB", medianOf(seconds), medianOf(mebibytes));
}

std::string settledFrame(const std::vector<TimedCommand>& rounds) {
    std::vector<double> times;
    for (const TimedCommand& round : rounds) {
        const json& frames = round.coldPass.at("frames");
        for (std::size_t i = round.coldPass.at("framesToSettle"); i < frames.size(); ++i)
            times.push_back(frames[i].at("ms"));
    }
    return fmt::format("{:.0f} ms, {} draws", medianOf(times),
                       rounds.back().coldPass.at("frames").back().at("draws").get<int>());
}

/// A frame does the same work in every round, so its shortest time is the one that noise touched least.
std::string mostLoadingInAFrame(const std::vector<TimedCommand>& rounds) {
    double most = 0;
    for (std::size_t i = 0; i < rounds.front().coldPass.at("framesToSettle"); ++i) {
        const auto loading = [i](const TimedCommand& round) {
            const json& frame = round.coldPass.at("frames").at(i);
            return frame.at("streamMs").get<double>() + frame.value("poolMs", 0.0);
        };
        most = std::max(most, loading(std::ranges::min(rounds, {}, loading)));
    }
    return fmt::format("{:.1f} ms", most);
}

class ProgramsInTurns {
public:
    explicit ProgramsInTurns(Command programs) : programs_(std::move(programs)) {}

    std::string pathOf(const std::string& name) const { return scratch_.path() / name; }
    std::string save(const std::string& name, const json& suite) const { return scratch_.put(name, suite.dump()); }

    /// Prints a row, with a cell for each program.
    void measure(std::string_view row, Command arguments, int rounds, int exit, const Describe& describe) const {
        const bool isRun = arguments.front() == "run";
        if (isRun) arguments.insert(arguments.end(), {"--out", pathOf("out")});
        std::vector<std::vector<TimedCommand>> results(programs_.size());
        for (int round = 0; round < rounds; ++round) {
            for (std::size_t i = 0; i < programs_.size(); ++i) {
                Command command = arguments;
                command.insert(command.begin(), programs_[i]);
                results[i].push_back({mustRun(command, exit), isRun ? lastColdPass() : json()});
            }
        }
        fmt::print("| {} |", row);
        for (const std::vector<TimedCommand>& each : results) fmt::print(" {} |", describe(each));
        fmt::print("\n");
        std::fflush(stdout);
    }

private:
    json lastColdPass() const {
        return json::parse(test::textOf(pathOf("out/report.json")))
            .value("/checkpoints/0/passes/0"_json_pointer, json());
    }

    Command programs_;
    test::ScratchFolder scratch_;
};

/// A manifest of one checkpoint at 1280x720. Its budget `whole` settles in one frame.
json suiteOf(json checkpoint, json data) {
    checkpoint.update({{"size", {1280, 720}}, {"settledFrames", 10}});
    return {{"version", 1},
            {"data", std::move(data)},
            {"budgets", {"normal", {{"name", "whole"}, {"uploadBytesPerFrame", 1 << 30}}}},
            {"checkpoints", json::array({std::move(checkpoint)})}};
}

void measureRealMap(const ProgramsInTurns& turns, const std::string& client, const std::string& map) {
    const json view = json::parse(R"({"name": "temple", "map": 745, "position": [1080, -2380, 250],
        "pose": {"lookAt": [900, -2530, 200]}, "timeOfDay": 12, "missingAssets": "allow"})");
    const std::string temple = turns.save("temple.json", suiteOf(view, json::array({client, map})));
    turns.measure("`render` of `temple`", {"render", temple, "temple", "-o", turns.pathOf("temple.png")}, 9, 0,
                  timeAndMemory);
    turns.measure("Its settled frame", {"run", temple, "--budget", "whole"}, 5, kExitOfNewCheckpoints, settledFrame);
    turns.measure("The most that a frame spends on loading", {"run", temple, "--budget", "normal"}, 3,
                  kExitOfNewCheckpoints, mostLoadingInAFrame);

    const std::string all = turns.pathOf("all.json");
    mustRun(
        {SKYPROOF_PROGRAM, "init", "--data", client, "--overlay", map, "--map", "745", "--tiles", "all", "-o", all});
    json suite = json::parse(test::textOf(all));
    suite.at("defaults").erase("look");
    turns.measure(fmt::format("`run --images-only` of {} checkpoints", suite.at("checkpoints").size()),
                  {"run", turns.save("all.json", suite), "--images-only"}, 3, kExitOfNewCheckpoints, timeAndMemory);
}

void measureDemo(const ProgramsInTurns& turns) {
    const auto shipped = [](const char* name) { return json::parse(test::textOf(test::sourceFolder() / name)); };
    const json view = shipped("manifests/world.json").at("checkpoints").at(0);
    turns.measure(fmt::format("The demo's `{}`", view.at("name").get<std::string>()),
                  {"run", turns.save("view.json", suiteOf(view, "builtin:demo")), "--budget", "whole"}, 7,
                  kExitOfNewCheckpoints, settledFrame);

    // Without goldens, since each release writes their records in its own version.
    json demo = shipped("manifests/demo.json");
    demo.erase("golden");
    turns.measure("`run manifests/demo.json`", {"run", turns.save("demo.json", demo)}, 3, kExitOfNewCheckpoints,
                  timeAndMemory);
}

void measureBothWorlds(const std::vector<std::string>& arguments) {
    Command programs{SKYPROOF_PROGRAM};
    if (arguments.size() > 2) programs.push_back(arguments[2]);
    const ProgramsInTurns turns(programs);
    measureRealMap(turns, std::filesystem::absolute(arguments[0]), std::filesystem::absolute(arguments[1]));
    measureDemo(turns);
}

}  // namespace
}  // namespace skyproof::bench

int main(int argc, char** argv) {
    return skyproof::bench::runMain(argc, argv, 2, 3, "CLIENT_FOLDER MAP_FOLDER [ANOTHER_SKYPROOF]",
                                    skyproof::bench::measureBothWorlds);
}
