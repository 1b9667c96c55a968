// The shipped goldens hold, on a second rasteriser too, and catch faults. The second rasteriser takes a sample of them
// unless SKYPROOF_WHOLE is set.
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

INSTANTIATE_TEST_SUITE_P(Manifests, Shipped, testing::Values("demo", "sky", "world", "looks", "flight"),
                         [](const auto& suite) { return suite.param; });

TEST(Softpipe, PassesTheSameGoldensAtTheSameTolerance) {
    using Choice = std::vector<std::pair<std::string, std::string>>;
    const Choice sample{{"demo", "night"},     {"sky", "day-2015-moonrise"}, {"world", "forest"},
                        {"world", "campfire"}, {"looks", "meadow"},          {"looks", "village"}};
    const Choice whole{{"demo", "*"}, {"sky", "*"}, {"world", "*"}, {"looks", "*"}, {"flight", "*"}};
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

bool names(const json& cause, const Fault& fault) {
    return cause.at("sentence").get<std::string>().find(fault.words) != std::string::npos;
}

/// Gives whether the first cause is one of the faults, in the right layer, and all of them are listed.
bool expectCaught(const Plant& plant, const std::filesystem::path& goldens, const char* rule) {
    Trial trial(plant.suite, plant.checkpoint);
    for (const Fault& fault : plant.faults) fault.apply(trial);
    const json result = trial.run(goldens);
    EXPECT_EQ(result.at("status"), "fail") << plant.name << ": " << result.at("messages");
    EXPECT_EQ(result.at("diff").value("rule", ""), rule) << plant.name;

    const json& causes = result.at("causes");
    const json first = causes.empty() ? json{{"layer", ""}, {"sentence", ""}} : causes[0];
    const auto isListed = [&](const Fault& fault) {
        return std::any_of(causes.begin(), causes.end(), [&](const json& cause) { return names(cause, fault); });
    };
    const bool right = std::ranges::all_of(plant.faults, isListed) &&
                       std::ranges::any_of(plant.faults, std::bind_front(names, std::cref(first))) &&
                       (!plant.layer || first.at("layer") == std::string(nameOf(*plant.layer)));
    fmt::print("{:36} {} mean {:.4f} window {:.2f} {}{}: {:.100}\n", plant.name, result.value("status", ""),
               result.at("diff").value("mean", 0.0), result.at("diff").value("window", 0.0), right ? "" : "WRONG ",
               first.value("layer", ""), first.value("sentence", ""));
    return right;
}

void expectMostBlamedRightly(int right, int tried) {
    fmt::print("The causes are right for {} of {}\n", right, tried);
    EXPECT_GE(100 * right, 98 * tried);
}

/// The shipped goldens may have come from another machine, so these are made here.
void approveHere(const std::string& suite, const std::vector<Plant>& planted, const std::filesystem::path& goldens,
                 const std::vector<std::string>& environment = {}) {
    const ScratchFolder out;
    std::vector<std::string> command{SKYPROOF_PROGRAM, "run",      sourceFolder() / "manifests" / (suite + ".json"),
                                     "--images-only",  "--golden", goldens,
                                     "--out",          out.path()};
    if (!environment.empty()) command.insert(command.end(), {"--device", "software"});
    for (const Plant& plant : planted) command.insert(command.end(), {"--filter", plant.checkpoint});
    runProgram(command, environment);
    ASSERT_EQ(runProgram({SKYPROOF_PROGRAM, "approve", out.path(), "--golden", goldens}).exitCode, 0);
}

void tryPlants(const char* rule, const std::vector<std::string>& goldensEnvironment) {
    const std::vector<Plant> all = plants();
    int right = 0;
    for (const char* suite : {"demo", "sky", "world", "looks"}) {
        std::vector<Plant> planted;
        std::ranges::copy_if(all, std::back_inserter(planted),
                             [&](const Plant& plant) { return plant.suite == suite; });
        const ScratchFolder goldens;
        approveHere(suite, planted, goldens.path(), goldensEnvironment);
        for (const Plant& plant : planted) right += int(expectCaught(plant, goldens.path(), rule));
    }
    expectMostBlamedRightly(right, int(all.size()));
}

TEST(PlantedFaults, AllAreCaughtAndNamedOnTheGoldensOwnDevice) {
    tryPlants("exact", {});
}

TEST(PlantedFaults, AllAreCaughtAndNamedAgainstAnotherDevicesGoldens) {
    tryPlants("inputs", {"GALLIUM_DRIVER=softpipe"});
}

}  // namespace
}  // namespace skyproof::test
