// How often `history` finds a step or invents one, under simulated noise, and how long it takes over many reports.

#include <array>
#include <cmath>

#include "history/trend.hpp"
#include "report/report.hpp"
#include "run/timing/figures.hpp"
#include "support/timing_noise.hpp"
#include "timing.hpp"

namespace skyproof::bench {
namespace {

constexpr int kRuns = 50, kTrials = 2000;
/// The method's constants were chosen on another generator's numbers, and the tests use small seeds.
constexpr unsigned kFirstSeed = 1'000'000;

struct NamedNoise {
    std::string_view name;
    test::TimingNoise noise;
};

constexpr auto kNoises = std::to_array<NamedNoise>({
    {"2%", {0.02}},
    {"4%", {0.04}},
    {"6%", {0.06}},
    {"8%", {0.08}},
    {"Shared cores: 2%, and 25% of runs up to 1.9 times as slow", test::kSharedCores},
    {"The same with 3%", {0.03, 0.25, 1.9}},
    {"The same with 4%", {0.04, 0.25, 1.9}},
    {"Shared cores, disturbed for four runs at a time", {0.02, 0.25, 1.9, 2.0 / 3}},
    {"Busy cores: 2%, and 65% of runs up to 3.3 times as slow", {0.02, 0.65, 3.3}},
});

/// The percentage of trials for which `holds(clock, trial)`.
double percentOf(test::TimingNoise noise, const auto& holds) {
    int count = 0;
    for (int trial = 0; trial < kTrials; ++trial) {
        test::NoisyClock clock(noise, kFirstSeed + trial);
        count += holds(clock, trial) ? 1 : 0;
    }
    return 100.0 * count / kTrials;
}

double stepsFound(test::TimingNoise noise, double ratio) {
    return percentOf(noise, [&](test::NoisyClock& clock, int trial) {
        constexpr int kMargin = 5;
        const int at = kMargin + trial % (kRuns - 2 * kMargin + 1);
        const auto trend = history::trendOfNoisy(clock.series(kRuns, [&](int i) { return i < at ? 1 : ratio; }));
        return std::ranges::any_of(
            trend.steps, [&](const history::Step& step) { return step.ratio() > 1 && std::abs(step.index - at) <= 1; });
    });
}

void measureDetection() {
    fmt::print(
        "| Noise | Pair 10% apart | 10% step | 25% step | 25% drift | False finding |\n|---|---|---|---|---|---|\n");
    for (const auto& [name, noise] : kNoises) {
        const double pairs = percentOf(noise, [](test::NoisyClock& clock, int) {
            const double first = clock(1);
            return clock(1) / first > 1.1;
        });
        const double invented = percentOf(noise, [](test::NoisyClock& clock, int) {
            const auto trend = history::trendOfNoisy(clock.series(kRuns, [](int) { return 1.0; }));
            return !trend.steps.empty() || trend.drift;
        });
        const double drifts = percentOf(noise, [](test::NoisyClock& clock, int) {
            const auto trend =
                history::trendOfNoisy(clock.series(kRuns, [](int i) { return std::pow(1.25, i / (kRuns - 1.0)); }));
            return trend.steps.empty() && trend.drift > 1.0;
        });
        fmt::print("| {} | {:.0f}% | {:.1f}% | {:.1f}% | {:.1f}% | {:.1f}% |\n", name, pairs, stepsFound(noise, 1.1),
                   stepsFound(noise, 1.25), drifts, invented);
    }
}

/// A report of the demo's shape: four checkpoints, each loaded cold and warm under three budgets.
report::Report reportOf(test::NoisyClock& clock) {
    constexpr int kFrames = 40;
    report::Report report{.status = report::RunStatus::Pass, .device = {.renderer = "simulated", .version = "1"}};
    for (const char* name : {"dawn", "noon", "dusk", "night"}) {
        report::Checkpoint& checkpoint = report.checkpoints.emplace_back();
        checkpoint = {.name = name, .status = report::Status::Pass, .pixelHash = "0"};
        for (const char* budget : {"tight", "normal", "loose"}) {
            for (const manifest::Cache cache : {manifest::Cache::Cold, manifest::Cache::Warm}) {
                const double ms = clock(20);
                report::LoadPass pass{.budget = budget,
                                      .cache = cache,
                                      .framesToSettle = kFrames - 4,
                                      .settleMs = std::round(ms * kFrames)};
                pass.frames.assign(
                    kFrames, {files::roundedTo(3, ms), 1.234, 0.567, 0.089, {}, 1'048'576, 12, 345, 678'901, 9, 3});
                run::summarise(pass);
                checkpoint.passes.push_back(std::move(pass));
            }
        }
    }
    return report;
}

void measureReading(int count) {
    const test::ScratchFolder scratch;
    test::NoisyClock clock(test::kSharedCores, kFirstSeed);
    std::vector<std::string> command{SKYPROOF_PROGRAM, "history", "--out", scratch.path() / "out"};
    std::size_t bytes = 0;
    for (int i = 0; i < count; ++i) {
        const std::string text = report::toJson(reportOf(clock));
        command.push_back(scratch.put(fmt::format("{}.json", i), text));
        bytes += text.size();
    }
    const test::Finished run = test::runProgram(command);
    if (run.exitCode > 1) throw std::runtime_error(run.err);
    fmt::print("| {} reports, {} MiB in all | {:.1f} s ({:.1f} s of CPU), {} MiB |\n", count, bytes >> 20,
               run.wallTime.count() / 1000, run.cpuTime.count() / 1000, run.peakBytes >> 20);
}

}  // namespace
}  // namespace skyproof::bench

int main(int argc, char** argv) {
    return skyproof::bench::runMain(argc, argv, 0, 0, "", [](const auto&) {
        skyproof::bench::measureDetection();
        for (const int count : {100, 1000}) skyproof::bench::measureReading(count);
    });
}
