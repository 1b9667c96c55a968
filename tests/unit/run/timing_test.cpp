#include <algorithm>
#include <functional>
#include <numeric>
#include <random>

#include <gmock/gmock.h>

#include "compare/picture_file.hpp"
#include "run/choice.hpp"
#include "run/flight/flight.hpp"
#include "run/goldens.hpp"
#include "run/judge.hpp"
#include "run/timing/figures.hpp"
#include "run/timing/rounds.hpp"
#include "support/files.hpp"

namespace skyproof {
namespace {

using manifest::Cache;
using report::Timing;
using testing::ElementsAre;
using testing::HasSubstr;

report::LoadPass passOf(const std::vector<double>& times, Cache cache = Cache::Cold, int draws = 10) {
    report::LoadPass pass{.budget = "normal", .cache = cache, .framesToSettle = int(times.size()) / 2};
    for (const double ms : times) pass.frames.push_back({.ms = ms, .draws = draws});
    run::summarise(pass);
    return pass;
}

TEST(Figures, PercentilesAreByNearestRank) {
    std::vector<double> times(40);
    std::iota(times.rbegin(), times.rend(), 1);
    const report::LoadPass pass = passOf(times);
    EXPECT_THAT(
        (std::array{pass.p50Ms, pass.p95Ms, pass.p99Ms, pass.maxHitchMs, pass.streamingP95Ms, pass.settledP95Ms}),
        ElementsAre(20, 38, 40, 40, 39, 19));
}

TEST(Figures, ALimitHoldsOnlyForThePassesItNames) {
    const auto judged = [](const manifest::Limit& limit) {
        report::Checkpoint checkpoint{.passes = {passOf({9}), passOf({4}, Cache::Warm)}};
        run::applyLimits(checkpoint, {&limit, 1}, "llvmpipe");
        return checkpoint;
    };
    const std::map<manifest::Measure, double> four{{manifest::Measure::P95Ms, 4}};
    EXPECT_THAT(judged({.ceilings = four}).messages, ElementsAre("normal cold: p95Ms 9 is over the limit 4"));
    EXPECT_EQ(judged({.cache = Cache::Warm, .ceilings = four}).timing, Timing::Pass);
    EXPECT_EQ(judged({.device = "nvidia", .ceilings = four}).timing, Timing::None);
}

TEST(Figures, ABaselineGatesCountersAndNotTimes) {
    const report::Report baseline{.checkpoints = {{.name = "a", .passes = {passOf({1})}}}};
    report::Checkpoint slower{.name = "a", .passes = {passOf({50}, Cache::Cold, 11)}};
    report::Checkpoint busier{.name = "a", .passes = {passOf({1}, Cache::Cold, 12)}};
    run::applyBaseline(slower, baseline, 1.1);
    run::applyBaseline(busier, baseline, 1.1);
    EXPECT_EQ(slower.timing, Timing::Pass);
    EXPECT_EQ(busier.timing, Timing::Fail);
    EXPECT_THAT(busier.messages, ElementsAre(HasSubstr("draws is 12 against 10")));
}

/// Runs sets of 9 rounds as --against does. `noise` gives the factors by which a round's frames are slowed.
Timing verdictOfRounds(double slowdown, const std::function<std::vector<double>()>& noise, std::size_t mostRounds) {
    const auto roundOf = [&](double ms) {
        std::vector<double> times = noise();
        for (double& time : times) time *= ms;
        return std::vector{passOf(times)};
    };
    run::Rounds rounds;
    report::Checkpoint checkpoint{.passes = roundOf(1)};
    do {
        for (int i = 0; i < 9; ++i) {
            rounds.theirs.push_back(roundOf(10));
            rounds.ours.push_back(roundOf(10 * slowdown));
        }
    } while (rounds.ours.size() < mostRounds && !rounds.suffice(checkpoint, 1.1));
    run::applyRounds(checkpoint, rounds, 1.1);
    return checkpoint.timing;
}

TEST(Rounds, OnAQuietMachineOneSetIsEnough) {
    std::mt19937 random(1);
    const auto jitter = [&] {
        std::vector<double> factors(40);
        for (double& factor : factors) factor = 1 + double(random() % 100) / 5000;
        factors[random() % factors.size()] = 3;
        return factors;
    };
    for (int trial = 0; trial < 20; ++trial) {
        EXPECT_EQ(verdictOfRounds(1, jitter, 9), Timing::Pass);
        EXPECT_EQ(verdictOfRounds(1.2, jitter, 9), Timing::Fail);
    }
}

// A core whose other half belongs to a neighbour: a whole round runs at one of three speeds, and seldom the best.
TEST(Rounds, RareFastSpellsTakeMoreRoundsAndGiveNoWrongVerdict) {
    std::mt19937 random(1);
    const auto spells = [&] {
        constexpr std::array kSpeeds{1.0, 1.4, 1.75, 1.75, 1.75, 1.75, 1.75, 1.75};
        return std::vector(20, kSpeeds[random() % kSpeeds.size()] * (1 + double(random() % 100) / 3000));
    };
    int undecidedByOneSet = 0;
    for (int trial = 0; trial < 40; ++trial) {
        EXPECT_EQ(verdictOfRounds(1, spells, 72), Timing::Pass);
        EXPECT_EQ(verdictOfRounds(1.2, spells, 72), Timing::Fail);
        undecidedByOneSet += int(verdictOfRounds(1, spells, 9) == Timing::Inconclusive);
    }
    EXPECT_GT(undecidedByOneSet, 10);
}

// On a GPU the uploading frames take far longer than the settled ones, and hide them from a p95 over all frames.
TEST(Rounds, ASlowerShaderFailsUnderSlowUploads) {
    const auto roundOf = [](double gpuMs) {
        report::LoadPass pass{.budget = "normal", .framesToSettle = 20};
        pass.frames.resize(20, {.ms = 9, .gpuMs = gpuMs});
        pass.frames.resize(50, {.ms = 3 + gpuMs, .gpuMs = gpuMs});
        run::summarise(pass);
        return std::vector{pass};
    };
    report::Checkpoint checkpoint{.passes = roundOf(0.6)};
    run::applyRounds(checkpoint, {std::vector(9, roundOf(0.5)), std::vector(9, roundOf(0.6))}, 1.1);
    EXPECT_THAT(checkpoint.messages, ElementsAre(HasSubstr("bestGpuP95Ms is 0.6 against 0.5")));
    EXPECT_EQ(checkpoint.comparisons.size(), 3);
}

TEST(Figures, AP95ThatIsOnlyTheMaximumIsSaidToBe) {
    for (const std::size_t frames : {19, 20}) {
        std::vector<double> times(frames);
        std::iota(times.begin(), times.end(), 1);
        report::Checkpoint checkpoint{.passes = {passOf(times)}};
        run::noteShortPasses(checkpoint);
        EXPECT_EQ(checkpoint.notices.size(), checkpoint.passes[0].p95Ms == checkpoint.passes[0].maxHitchMs ? 1 : 0);
    }
}

TEST(Passes, ThatDisagreeAreAnErrorAndKeepTheirPictures) {
    const Image right({2, 2}), wrong({2, 2}, {1, 0, 0});
    run::CapturedCheckpoint captured({.name = "a"});
    captured.result.passes = {passOf({1}), passOf({1}, Cache::Warm)};
    captured.capture = Capture{right};
    captured.result.passes[0].pixelHash = run::hashOf(right);
    captured.result.passes[1].pixelHash = run::hashOf(wrong);
    const test::ScratchFolder folder;
    files::OutputFolder out(folder.path());
    run::checkPassesAgree(
        {{run::hashOf(right), right}, {run::hashOf(wrong), wrong}},
        [&](const Image& picture) { return picture == right; }, captured, out);

    const report::Checkpoint result = run::Judge{out, folder.path() / "golden"}({}, std::move(captured));
    EXPECT_EQ(result.status, report::Status::Error);
    EXPECT_THAT(result.messages.at(0), testing::EndsWith(": normal warm"));
    EXPECT_EQ(compare::readPicture(folder.path() / result.passes[0].capture), right);
    EXPECT_EQ(compare::readPicture(folder.path() / result.passes[1].capture), wrong);
}

TEST(Flights, KeepTheirSpeedRoundCornersAndArriveOnTime) {
    const manifest::Checkpoint checkpoint{.path = manifest::Path{{{{0, 0, 0}}, {{0, 0, 0}}, {{30, 0, 0}}}, 10, 2}};
    run::RenderInputs destination{.environment = {.gameTime = {18 * 60 + 2}}, .camera = {.eye = {30, 40, 0}}};
    const run::Flight flight(checkpoint, destination);
    ASSERT_EQ(flight.frames(), 14);
    EXPECT_EQ(flight.at(0).environment.pathTime, GameTime{-7});
    EXPECT_EQ(flight.at(8).camera.eye, (WorldPoint{30, 10, 0}));
    EXPECT_EQ(flight.at(8).focus.velocity, glm::dvec3(0, 10, 0));
    EXPECT_EQ(flight.at(14).environment, destination.environment);
    EXPECT_THAT(flight.phaseEvents({}), ElementsAre(testing::FieldsAre("dusk", GameTime{18 * 60}, 10)));

    destination.environment.timeOfDay = Hour{9};
    EXPECT_THAT(run::Flight(checkpoint, destination).phaseEvents({}), testing::IsEmpty());
}

TEST(Flights, TurnTheShorterWayAndChangeTheirWeatherBetweenThePointsThatStateThem) {
    const manifest::Checkpoint checkpoint{
        .path = manifest::Path{
            {{{0, 0, 0}, manifest::Aim{.yaw = Degrees{350}}}, {{10, 0, 0}, {}, Weather{.fog = 1}}}, 10, 1, false, 4}};
    const run::Flight flight(checkpoint, {.camera = {{40, 0, 0}, {{30}, {-20}, {45}}}});
    EXPECT_EQ(flight.at(0).camera.pose, (Pose{{-10}, {-20}, {45}}));
    EXPECT_EQ(flight.at(1).camera.pose.yaw, Degrees{0});
    EXPECT_NEAR(flight.at(3).camera.pose.yaw.value, 20, 1e-9);
    EXPECT_EQ(flight.at(0).environment.weather.fog, 1);
    EXPECT_FLOAT_EQ(flight.at(3).environment.weather.fog, 1.F / 3);
    EXPECT_THAT(flight.keyframes(), ElementsAre(0, 1, 2, 3));
}

TEST(Flights, SmoothTheSkyOnlyOnRequestAndOnlyUntilTheyArrive) {
    manifest::Checkpoint checkpoint{.path = manifest::Path{{manifest::Waypoint{{10, 0, 0}}}, 10, 4}};
    EXPECT_FALSE(run::Flight(checkpoint, {}).smoothingAt(0));
    checkpoint.path->smoothing = true;
    EXPECT_EQ(run::Flight(checkpoint, {}).smoothingAt(3).value().frameTime, Milliseconds(250));
    EXPECT_FALSE(run::Flight(checkpoint, {}).smoothingAt(4));
}

/// The shard of each of the first `count` checkpoints, of four.
std::map<std::string, int> homesOf(int count, bool reversed) {
    manifest::Manifest manifest;
    for (int i = 0; i < count; ++i) manifest.checkpoints.push_back({.name = "c" + std::to_string(i)});
    if (reversed) std::ranges::reverse(manifest.checkpoints);
    std::map<std::string, int> homes;
    for (int index = 1; index <= 4; ++index) {
        const auto part = run::shardOf(run::chooseCheckpoints(manifest, {}, {}), {index, 4});
        EXPECT_NEAR(double(part.size()), count / 4.0, 0.99);
        for (const auto* checkpoint : part) EXPECT_TRUE(homes.emplace(checkpoint->name, index).second);
    }
    EXPECT_EQ(homes.size(), count);
    return homes;
}

TEST(Shards, AreBalancedWholeAndStable) {
    const auto homes = homesOf(100, false), grown = homesOf(101, false);
    EXPECT_EQ(homes, homesOf(100, true));
    EXPECT_LE(std::ranges::count_if(homes, [&](const auto& home) { return grown.at(home.first) != home.second; }), 8);
}

}  // namespace
}  // namespace skyproof
