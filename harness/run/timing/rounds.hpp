// Tells a slower build from a noisy machine.
#pragma once

#include <optional>
#include <vector>

#include "report/report.hpp"

namespace skyproof::run {

/// The passes that two builds ran in turn, round by round. Both have as many rounds, and at least one.
struct Rounds {
    std::vector<std::vector<report::LoadPass>> theirs, ours;

    /// Compares the passes with the budget and cache of `like`. None if the rounds did not all draw the same frames.
    std::optional<report::TimingComparison> compare(const report::LoadPass& like, double maxSlowdown) const;
    /// False while more rounds could change the checkpoint's verdict.
    bool suffice(const report::Checkpoint& checkpoint, double maxSlowdown) const;
};

}  // namespace skyproof::run
