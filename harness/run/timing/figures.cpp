#include "run/timing/figures.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "run/timing/rounds.hpp"

namespace skyproof::run {
namespace {

using manifest::Measure;
using report::Timing;

/// By nearest rank, the 95th percentile of fewer values than this is their maximum.
constexpr std::size_t kLeastFramesForP95 = 20;

template <typename Counter>
double most(const report::LoadPass& pass, Counter report::Frame::* counter) {
    return pass.frames.empty() ? 0 : double(std::ranges::max(pass.frames, {}, counter).*counter);
}

/// Merges a verdict into the checkpoint's, keeping the more severe.
void conclude(report::Checkpoint& checkpoint, Timing verdict) {
    constexpr std::array kBySeverity{Timing::None, Timing::Pass, Timing::Inconclusive, Timing::Fail};
    checkpoint.timing = std::ranges::max(checkpoint.timing, verdict, {},
                                         [&](Timing timing) { return std::ranges::find(kBySeverity, timing); });
}

void addComparison(report::Checkpoint& checkpoint, const report::TimingComparison& comparison, std::string_view other,
                   double maxSlowdown) {
    checkpoint.comparisons.push_back(comparison);
    conclude(checkpoint, comparison.verdict);
    const std::string figures = fmt::format("{}: {} is {} against {} in {}", labelOf(comparison), comparison.measure,
                                            comparison.after, comparison.before, other);
    if (comparison.verdict == Timing::Fail) {
        checkpoint.messages.push_back(fmt::format("{}, which is over {} times as much", figures, maxSlowdown));
    } else if (comparison.verdict == Timing::Inconclusive) {
        checkpoint.warnings.push_back(
            figures + ", but the rounds are too noisy to tell; raise --repeat, or use a quieter machine");
    }
}

void addNotice(report::Checkpoint& checkpoint, const std::string& notice) {
    if (std::ranges::count(checkpoint.notices, notice) == 0) checkpoint.notices.push_back(notice);
}

void noteFewSettledFrames(report::Checkpoint& checkpoint, const report::LoadPass& pass) {
    if (timesOf(pass, Series::Settled).size() >= kLeastFramesForP95) return;
    addNotice(checkpoint, fmt::format("with under {} settled frames, their p95 is their maximum; raise settledFrames",
                                      kLeastFramesForP95));
}

void applyCeilings(report::Checkpoint& checkpoint, const report::LoadPass& pass, const manifest::Limit& limit) {
    for (const auto& [what, ceiling] : limit.ceilings) {
        if (what == Measure::Pop) continue;
        const std::string_view name = manifest::kMeasureNames.at(std::size_t(what));
        const std::optional value = measure(pass, what);
        if (!value) {
            const bool needsSettled = what == Measure::SettledP95Ms || what == Measure::GpuP95Ms;
            addNotice(checkpoint, fmt::format("the limit on {} was not applied, since {}", name,
                                              needsSettled && timesOf(pass, Series::Settled).empty()
                                                  ? "there are no settled frames"
                                                  : "this device does not measure it"));
            continue;
        }
        if (what == Measure::SettledP95Ms || what == Measure::GpuP95Ms) noteFewSettledFrames(checkpoint, pass);
        conclude(checkpoint, *value > ceiling ? Timing::Fail : Timing::Pass);
        if (*value > ceiling)
            checkpoint.messages.push_back(
                fmt::format("{}: {} {} is over the limit {}", labelOf(pass), name, *value, ceiling));
    }
}

bool lacks(const report::LoadPass& pass, std::string_view field) {
    return std::ranges::count(pass.unmeasured, field) > 0;
}

}  // namespace

double percentile(std::vector<double> values, int percent) {
    if (values.empty()) return 0;
    const auto rank = values.begin() + (percent * std::ssize(values) - 1) / 100;
    std::ranges::nth_element(values, rank);
    return *rank;
}

const report::LoadPass* counterpart(const std::vector<report::LoadPass>& passes, const report::LoadPass& pass) {
    const auto found = std::ranges::find(passes, labelOf(pass), report::labelOf<report::LoadPass>);
    return found == passes.end() ? nullptr : &*found;
}

std::vector<double> timesOf(const report::LoadPass& pass, Series series) {
    std::vector<double> times;
    for (std::size_t i = series == Series::AllFrames ? 0 : pass.framesToSettle; i < pass.frames.size(); ++i) {
        if (const auto ms = series == Series::SettledGpu ? pass.frames[i].gpuMs : pass.frames[i].ms)
            times.push_back(*ms);
    }
    // A driver whose clock runs backwards has measured nothing, and must not pass a limit by it.
    if (std::ranges::any_of(times, [](double ms) { return ms < 0; }) && series == Series::SettledGpu) times.clear();
    return times;
}

void summarise(report::LoadPass& pass) {
    const std::vector times = timesOf(pass, Series::AllFrames), gpuTimes = timesOf(pass, Series::SettledGpu);
    pass.p50Ms = percentile(times, 50);
    pass.p95Ms = percentile(times, 95);
    pass.p99Ms = percentile(times, 99);
    pass.maxHitchMs = percentile(times, 100);
    pass.streamingP95Ms = percentile({times.begin(), times.begin() + pass.framesToSettle}, 95);
    pass.settledP95Ms = percentile(timesOf(pass, Series::Settled), 95);
    if (gpuTimes.empty()) return;
    pass.gpuP50Ms = percentile(gpuTimes, 50);
    pass.gpuP95Ms = percentile(gpuTimes, 95);
}

std::optional<double> measure(const report::LoadPass& pass, Measure what) {
    if (lacks(pass, manifest::kMeasureNames.at(std::size_t(what)))) return {};
    switch (what) {
        case Measure::P95Ms: return pass.p95Ms;
        case Measure::SettledP95Ms:
            return std::ssize(pass.frames) > pass.framesToSettle ? std::optional(pass.settledP95Ms) : std::nullopt;
        case Measure::GpuP95Ms: return pass.gpuP95Ms;
        case Measure::MaxHitchMs: return pass.maxHitchMs;
        case Measure::FramesToSettle: return pass.framesToSettle;
        case Measure::Draws: return most(pass, &report::Frame::draws);
        case Measure::Triangles: return most(pass, &report::Frame::triangles);
        case Measure::MissingTiles: return most(pass, &report::Frame::missingTiles);
        case Measure::Pop: break;
    }
    return {};
}

void noteShortPasses(report::Checkpoint& checkpoint) {
    if (std::ranges::all_of(checkpoint.passes,
                            [](const report::LoadPass& pass) { return pass.frames.size() >= kLeastFramesForP95; }))
        return;
    addNotice(checkpoint, fmt::format("a pass has under {} frames, so its p95 is its maximum; raise settledFrames",
                                      kLeastFramesForP95));
}

double bytesUploaded(const report::LoadPass& pass) {
    double bytes = 0;
    for (const report::Frame& frame : pass.frames) bytes += double(frame.uploadBytes);
    return bytes;
}

void applyLimits(report::Checkpoint& checkpoint, std::span<const manifest::Limit> limits,
                 const std::string& deviceClass) {
    for (const manifest::Limit& limit : limits) {
        const auto isFor = [&](const report::LoadPass& pass) {
            return limit.budget.value_or(pass.budget) == pass.budget && limit.cache.value_or(pass.cache) == pass.cache;
        };
        if (limit.device.value_or(deviceClass) != deviceClass) {
            addNotice(checkpoint,
                      fmt::format("the limits for the device class {} were not applied, since this one is {}",
                                  *limit.device, deviceClass));
        } else if (limit.budget && std::ranges::none_of(checkpoint.passes, isFor)) {
            addNotice(checkpoint, fmt::format("the limits for the budget {} were not applied, since it was not run",
                                              *limit.budget));
        } else {
            for (const report::LoadPass& pass : checkpoint.passes) {
                if (isFor(pass)) applyCeilings(checkpoint, pass, limit);
            }
        }
    }
}

void applyBaseline(report::Checkpoint& checkpoint, const report::Report& baseline, double maxSlowdown) {
    const auto earlier = std::ranges::find(baseline.checkpoints, checkpoint.name, &report::Checkpoint::name);
    for (const report::LoadPass& pass : checkpoint.passes) {
        const report::LoadPass* before =
            earlier == baseline.checkpoints.end() ? nullptr : counterpart(earlier->passes, pass);
        if (before == nullptr) {
            checkpoint.warnings.push_back(fmt::format("the baseline has no {} pass to compare with", labelOf(pass)));
            continue;
        }
        const auto add = [&](const char* name, std::optional<double> was, std::optional<double> is, bool gated) {
            if (gated && (lacks(*before, name) || lacks(pass, name))) {
                addNotice(checkpoint,
                          fmt::format("{} was not compared with the baseline, since the frames do not give it", name));
            } else if (was && is) {
                const Timing verdict = !gated ? Timing::None : *is > *was * maxSlowdown ? Timing::Fail : Timing::Pass;
                addComparison(checkpoint, {pass.budget, pass.cache, name, *was, *is, verdict}, "the baseline",
                              maxSlowdown);
            }
        };
        add("draws", measure(*before, Measure::Draws), measure(pass, Measure::Draws), true);
        add("triangles", measure(*before, Measure::Triangles), measure(pass, Measure::Triangles), true);
        add("uploadBytes", bytesUploaded(*before), bytesUploaded(pass), true);
        add("p95Ms", before->p95Ms, pass.p95Ms, false);
        add("maxHitchMs", before->maxHitchMs, pass.maxHitchMs, false);
        add("gpuP95Ms", before->gpuP95Ms, pass.gpuP95Ms, false);
    }
}

void applyRounds(report::Checkpoint& checkpoint, const Rounds& rounds, double maxSlowdown) {
    for (const report::LoadPass& pass : checkpoint.passes) {
        for (const Series series : kGatedSeries) {
            if (timesOf(pass, series).empty()) continue;
            if (series == Series::Settled) noteFewSettledFrames(checkpoint, pass);
            if (const std::optional comparison = rounds.compare(pass, series, maxSlowdown)) {
                addComparison(checkpoint, *comparison, "the other build", maxSlowdown);
            } else {
                conclude(checkpoint, Timing::Inconclusive);
                checkpoint.warnings.push_back(
                    fmt::format("{}: {} was not compared, since the rounds did not all draw the same frames",
                                labelOf(pass), measureNameOf(series)));
            }
        }
    }
}

}  // namespace skyproof::run
