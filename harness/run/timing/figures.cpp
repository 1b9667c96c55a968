#include "run/timing/figures.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "run/timing/rounds.hpp"

namespace skyproof::run {
namespace {

using manifest::Measure;
using report::Timing;

std::vector<double> timesOf(std::span<const report::Frame> frames) {
    std::vector<double> times;
    for (const report::Frame& frame : frames) times.push_back(frame.ms);
    return times;
}

template <typename Counter>
double most(const report::LoadPass& pass, Counter report::Frame::*counter) {
    return pass.frames.empty() ? 0 : double(std::ranges::max(pass.frames, {}, counter).*counter);
}

double bytesUploaded(const report::LoadPass& pass) {
    double bytes = 0;
    for (const report::Frame& frame : pass.frames) bytes += double(frame.uploadBytes);
    return bytes;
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

void applyCeilings(report::Checkpoint& checkpoint, const report::LoadPass& pass, const manifest::Limit& limit) {
    for (const auto& [what, ceiling] : limit.ceilings) {
        const double value = measure(pass, what);
        conclude(checkpoint, value > ceiling ? Timing::Fail : Timing::Pass);
        if (value <= ceiling) continue;
        checkpoint.messages.push_back(fmt::format("{}: {} {} is over the limit {}", labelOf(pass),
                                                  manifest::kMeasureNames.at(std::size_t(what)), value, ceiling));
    }
}

void addNotice(report::Checkpoint& checkpoint, const std::string& notice) {
    if (std::ranges::count(checkpoint.notices, notice) == 0) checkpoint.notices.push_back(notice);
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

void summarise(report::LoadPass& pass) {
    const auto streaming = std::span(pass.frames).first(std::size_t(pass.framesToSettle));
    const auto times = timesOf(pass.frames);
    pass.p50Ms = percentile(times, 50);
    pass.p95Ms = percentile(times, 95);
    pass.p99Ms = percentile(times, 99);
    pass.maxHitchMs = percentile(times, 100);
    pass.streamingP95Ms = percentile(timesOf(streaming), 95);
    pass.settledP95Ms = percentile(timesOf(std::span(pass.frames).subspan(streaming.size())), 95);
}

double measure(const report::LoadPass& pass, Measure what) {
    switch (what) {
        case Measure::P95Ms: return pass.p95Ms;
        case Measure::SettledP95Ms: return pass.settledP95Ms;
        case Measure::MaxHitchMs: return pass.maxHitchMs;
        case Measure::FramesToSettle: return pass.framesToSettle;
        case Measure::Draws: return most(pass, &report::Frame::draws);
        case Measure::Triangles: return most(pass, &report::Frame::triangles);
    }
    return 0;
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
        const auto add = [&](const char* name, double was, double is, bool gated) {
            const Timing verdict = !gated ? Timing::None : is > was * maxSlowdown ? Timing::Fail : Timing::Pass;
            addComparison(checkpoint, {pass.budget, pass.cache, name, was, is, verdict}, "the baseline", maxSlowdown);
        };
        add("draws", measure(*before, Measure::Draws), measure(pass, Measure::Draws), true);
        add("triangles", measure(*before, Measure::Triangles), measure(pass, Measure::Triangles), true);
        add("uploadBytes", bytesUploaded(*before), bytesUploaded(pass), true);
        add("p95Ms", before->p95Ms, pass.p95Ms, false);
        add("maxHitchMs", before->maxHitchMs, pass.maxHitchMs, false);
    }
}

void applyRounds(report::Checkpoint& checkpoint, const Rounds& rounds, double maxSlowdown) {
    for (const report::LoadPass& pass : checkpoint.passes) {
        if (const std::optional comparison = rounds.compare(pass, maxSlowdown)) {
            addComparison(checkpoint, *comparison, "the other build", maxSlowdown);
        } else {
            conclude(checkpoint, Timing::Inconclusive);
            checkpoint.warnings.push_back(
                fmt::format("{}: the rounds did not all draw the same frames", labelOf(pass)));
        }
    }
}

}  // namespace skyproof::run
