#include "run/timing/rounds.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

#include "run/timing/figures.hpp"

namespace skyproof::run {
namespace {

using report::Timing;

/// One build's times for one pass.
struct PassTimes {
    std::vector<double> leastByFrame, p95ByRound;
};

std::optional<PassTimes> passTimesOf(const std::vector<std::vector<report::LoadPass>>& rounds,
                                     const report::LoadPass& like, Series series) {
    PassTimes times;
    for (const std::vector<report::LoadPass>& round : rounds) {
        const report::LoadPass* pass = counterpart(round, like);
        const std::vector frames = pass != nullptr ? timesOf(*pass, series) : std::vector<double>();
        if (times.p95ByRound.empty()) times.leastByFrame = frames;
        if (times.p95ByRound.emplace_back(percentile(frames, 95)) <= 0 || frames.size() != times.leastByFrame.size())
            return {};
        std::ranges::transform(times.leastByFrame, frames, times.leastByFrame.begin(), std::ranges::min);
    }
    return times;
}

/// The median of the rounds' own ratios, and the sign test's interval around it, at about 99%.
struct PairedRatio {
    double low, median, high;
};

PairedRatio pairedRatio(const PassTimes& theirs, const PassTimes& ours) {
    constexpr double kDeviations = 2.5;
    std::vector<double> ratios;
    std::ranges::transform(ours.p95ByRound, theirs.p95ByRound, std::back_inserter(ratios), std::divides{});
    std::ranges::sort(ratios);
    const std::size_t count = ratios.size();
    const auto outliers = std::size_t(std::max(0.0, (double(count) - kDeviations * std::sqrt(count)) / 2));
    return {ratios[outliers], (ratios[(count - 1) / 2] + ratios[count / 2]) / 2, ratios[count - 1 - outliers]};
}

/// Best times are immune to brief noise, but a machine that is fast only now and then may give one build all of its
/// fast spells. Paired ratios are immune to that, so a verdict needs both to agree.
Timing verdictOn(double bestRatio, const PairedRatio& paired, double limit) {
    const double plainlyOver = 1 + 1.5 * (limit - 1);
    if (bestRatio > limit && paired.median > limit && paired.low > 1) return Timing::Fail;
    if (bestRatio <= limit && paired.median <= limit && paired.high < plainlyOver) return Timing::Pass;
    return Timing::Inconclusive;
}

}  // namespace

std::optional<report::TimingComparison> Rounds::compare(const report::LoadPass& like, Series series,
                                                        double maxSlowdown) const {
    const std::optional before = passTimesOf(theirs, like, series), after = passTimesOf(ours, like, series);
    if (!before || !after) return {};
    const double bestBefore = percentile(before->leastByFrame, 95), bestAfter = percentile(after->leastByFrame, 95);
    const Timing verdict = verdictOn(bestAfter / bestBefore, pairedRatio(*before, *after), maxSlowdown);
    return {{like.budget, like.cache, measureNameOf(series), bestBefore, bestAfter, verdict}};
}

bool Rounds::suffice(const report::Checkpoint& checkpoint, double maxSlowdown) const {
    bool inDoubt = false;
    for (const report::LoadPass& pass : checkpoint.passes) {
        for (const Series series : kGatedSeries) {
            const std::optional comparison = compare(pass, series, maxSlowdown);
            if (!comparison) continue;
            if (comparison->verdict == Timing::Fail) return true;
            inDoubt = inDoubt || comparison->verdict == Timing::Inconclusive;
        }
    }
    return !inDoubt;
}

}  // namespace skyproof::run
