// The shipped goldens hold, on a second rasteriser too, and catch faults. The last two take a sample unless
// SKYPROOF_WHOLE is set.
#include <cstdlib>

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "support/process.hpp"
#include "trial.hpp"

namespace skyproof::test {
namespace {

using nlohmann::json;

bool takesWhole() {
    return std::getenv("SKYPROOF_WHOLE") != nullptr;
}

/// Gives the run's report.
json expectGoldensHold(const std::string& suite, const std::vector<std::string>& flags = {},
                       const std::vector<std::string>& environment = {}) {
    const ScratchFolder out;
    std::vector<std::string> command{SKYPROOF_PROGRAM, "run",   sourceFolder() / "manifests" / (suite + ".json"),
                                     "--images-only",  "--out", out.path()};
    command.insert(command.end(), flags.begin(), flags.end());
    const Finished finished = runProgram(command, environment);
    EXPECT_EQ(finished.exitCode, 0) << finished.out << finished.err;
    return json::parse(textOf(out.path() / "report.json"));
}

class Shipped : public testing::TestWithParam<const char*> {};

TEST_P(Shipped, GoldensHold) {
    expectGoldensHold(GetParam());
}

INSTANTIATE_TEST_SUITE_P(Manifests, Shipped, testing::Values("demo", "sky", "world", "flight"),
                         [](const auto& suite) { return suite.param; });

TEST(Softpipe, PassesTheSameGoldensAtTheSameTolerance) {
    using Choice = std::vector<std::pair<std::string, std::string>>;
    const Choice sample{{"demo", "night"}, {"sky", "day-2015-moonrise"}, {"world", "forest"}, {"world", "campfire"}};
    const Choice whole{{"demo", "*"}, {"sky", "*"}, {"world", "*"}, {"flight", "*"}};
    double worstMean = 0, worstWindow = 0;
    int count = 0;
    for (const auto& [suite, filter] : takesWhole() ? whole : sample) {
        const json report =
            expectGoldensHold(suite, {"--filter", filter, "--device", "software"}, {"GALLIUM_DRIVER=softpipe"});
        EXPECT_EQ(report.at("device").at("class"), "softpipe");
        for (const json& checkpoint : report.at("checkpoints")) {
            worstMean = std::max(worstMean, checkpoint.at("diff").at("mean").get<double>());
            worstWindow = std::max(worstWindow, checkpoint.at("diff").at("window").get<double>());
            ++count;
        }
    }
    fmt::print("{} goldens on softpipe: worst mean {:.4f}, worst window {:.3f}\n", count, worstMean, worstWindow);
}

bool blamesRightly(const json& cause, const Plant& plant) {
    return plant.layer ? cause.at("layer") == std::string(nameOf(*plant.layer)) : cause.at("change") == "camera";
}

TEST(PlantedFaults, AllAreCaughtAndNineInTenAreBlamedOnTheRightLayer) {
    const std::vector<Plant> all = plants();
    int tried = 0, blamed = 0;
    for (std::size_t i = 0; i < all.size(); i += takesWhole() ? 1 : 4, ++tried) {
        const Plant& plant = all[i];
        Trial trial(plant.suite, plant.checkpoint);
        plant.apply(trial);
        const json result = trial.run();
        EXPECT_EQ(result.at("status"), "fail") << plant.name << ": " << result.at("messages");

        const json& causes = result.at("causes");
        const bool right = !causes.empty() && blamesRightly(causes[0], plant);
        blamed += int(right);
        fmt::print("{:32} mean {:.3f}  window {:.2f}  {} {}\n", plant.name, result.at("diff").value("mean", 0.0),
                   result.at("diff").value("window", 0.0),
                   right ? "" : "WRONG:", causes.empty() ? "" : causes[0].value("sentence", ""));
    }
    fmt::print("The first cause is right for {} of {}\n", blamed, tried);
    EXPECT_GE(10 * blamed, 9 * tried);
}

}  // namespace
}  // namespace skyproof::test
