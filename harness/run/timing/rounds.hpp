// Tells a slower build from a noisy machine.
#pragma once

#include <optional>
#include <vector>

#include "report/report.hpp"

namespace skyproof::run {

/// The passes that two builds ran in turn, round by round. There are as many of each, and at least one.
struct Rounds {
    std::vector<std::vector<report::LoadPass>> theirs, ours;

    /// Of the passes with the same budget and cache as `like`. None if the rounds did not all draw them alike.
    std::optional<report::TimingComparison> compare(const report::LoadPass& like, double maxSlowdown) const;
    /// False while more rounds could change the checkpoint's verdict.
    bool suffice(const report::Checkpoint& checkpoint, double maxSlowdown) const;
};

}  // namespace skyproof::run
