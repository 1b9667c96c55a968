// Tells a slower build from a noisy machine.
#pragma once

#include <optional>
#include <vector>

#include "report/report.hpp"
#include "run/timing/figures.hpp"

namespace skyproof::run {

inline constexpr std::array kGatedSeries{Series::AllFrames, Series::Settled, Series::SettledGpu};

constexpr const char* measureNameOf(Series series) {
    return std::array{"bestP95Ms", "bestSettledP95Ms", "bestGpuP95Ms"}.at(std::size_t(series));
}

/// The passes that two builds ran in turn, round by round. Both have as many rounds, and at least one.
struct Rounds {
    std::vector<std::vector<report::LoadPass>> theirs, ours;

    /// Compares the passes with the budget and cache of `like`. None if the rounds did not all draw the same frames.
    std::optional<report::TimingComparison> compare(const report::LoadPass& like, Series series,
                                                    double maxSlowdown) const;
    /// False while more rounds could change the checkpoint's verdict.
    bool suffice(const report::Checkpoint& checkpoint, double maxSlowdown) const;
};

}  // namespace skyproof::run
