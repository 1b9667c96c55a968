// What whole commands cost on a published map: Hawjiki/JadeForest, over the client's tables.
#include <nlohmann/json.hpp>

#include "fmt/format.h"
#include "support/files.hpp"
#include "timing.hpp"

namespace skyproof::bench {

namespace {

using nlohmann::json;
using Command = std::vector<std::string>;

/// Runs a command with each program in turn, and prints each one's quickest time and its memory.
void compare(std::string_view row, const Command& programs, const Command& arguments, int rounds, int exit = 0) {
    std::vector<std::vector<test::Finished>> runs(programs.size());
    for (int round = 0; round < rounds; ++round) {
        for (std::size_t i = 0; i < programs.size(); ++i) {
            Command command = arguments;
            command.insert(command.begin(), programs[i]);
            runs[i].push_back(mustRun(command, exit));
        }
    }
    fmt::print("| {} |", row);
    for (const std::vector<test::Finished>& each : runs) {
        const test::Finished& best = *std::ranges::min_element(each, {}, &test::Finished::wallTime);
        fmt::print(" {:.2f} s, {} MiB |", best.wallTime.count() / 1000, best.peakBytes >> 20);
    }
    fmt::print("\n");
}

/// Prints the settled frame and the slowest loading frame of a timed run's first pass, which is cold.
void describeFrames(const std::filesystem::path& run) {
    const json pass = json::parse(test::textOf(run / "report.json")).at("checkpoints").at(0).at("passes").at(0);
    const json& frames = pass.at("frames");
    std::vector<double> settled;
    double slowest = 0, loading = 0;
    for (std::size_t i = 0; i < frames.size(); ++i) {
        if (i >= pass.at("framesToSettle")) {
            settled.push_back(frames[i].at("ms"));
        } else {
            slowest = std::max(slowest, frames[i].at("ms").get<double>());
            loading = std::max(loading, frames[i].at("streamMs").get<double>() + frames[i].value("poolMs", 0.0));
        }
    }
    fmt::print(
        "| Settled {:.0f} ms in {} draws; slowest loading frame {:.0f} ms; most spent on loading in a frame {:.1f} ms "
        "|\n",
        medianOf(settled), frames.back().at("draws").get<int>(), slowest, loading);
}

void measureRealMap(const std::vector<std::string>& arguments) {
    const std::string client = std::filesystem::absolute(arguments[0]), map = std::filesystem::absolute(arguments[1]);
    Command programs{SKYPROOF_PROGRAM};
    if (arguments.size() > 2) programs.push_back(arguments[2]);

    const test::ScratchFolder scratch;
    const std::string out = scratch.path() / "out", all = scratch.path() / "all.json";
    json suite = json::parse(R"({"version": 1, "budgets": ["normal"], "checkpoints": [{"name": "temple", "map": 745,
        "position": [1080, -2380, 250], "pose": {"lookAt": [900, -2530, 200]}, "timeOfDay": 12, "size": [1280, 720],
        "missingAssets": "allow", "settledFrames": 15}]})");
    suite["data"] = {client, map};
    const std::string temple = scratch.put("temple.json", suite.dump());
    compare("`render` of `temple`", programs, {"render", temple, "temple", "-o", scratch.path() / "temple.png"}, 7);
    for (const std::string& program : programs) {
        mustRun({program, "run", temple, "--out", out}, 1);
        describeFrames(out);
    }

    mustRun(
        {SKYPROOF_PROGRAM, "init", "--data", client, "--overlay", map, "--map", "745", "--tiles", "all", "-o", all});
    suite = json::parse(test::textOf(all));
    suite.at("defaults").erase("look");
    scratch.put("all.json", suite.dump());
    compare(fmt::format("`run --images-only` of {} checkpoints", suite.at("checkpoints").size()), programs,
            {"run", all, "--images-only", "--out", out}, 1, 1);
}

}  // namespace

}  // namespace skyproof::bench

int main(int argc, char** argv) {
    return skyproof::bench::runMain(argc, argv, 2, 3, "CLIENT_FOLDER MAP_FOLDER [ANOTHER_SKYPROOF]",
                                    skyproof::bench::measureRealMap);
}
