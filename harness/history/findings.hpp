// A history's steps and drifts as lists, and the wording that its documents share.
#pragma once

#include <string>
#include <vector>

#include "history/history.hpp"

namespace skyproof::history {

/// Where a step or a drift was found.
struct Finding {
    int group = 0;  ///< An index into `History::groups`.
    const Series* series = nullptr;
    double ratio = 1;
};

struct StepFinding : Finding {
    double before = 0, after = 0;
    RunIndex run = 0;
    /// The last run that is surely at the old level and the first that is surely at the new: the ends for a bisection.
    RunIndex goodRun = 0, badRun = 0;
};

/// Oldest first, and the largest first within a run.
std::vector<StepFinding> stepsOf(const History& history);
/// The largest first.
std::vector<Finding> driftsOf(const History& history);

/// What else differs between two runs and could explain a change, such as "the manifest changed". May be empty.
std::string otherChangesBetween(const Run& earlier, const Run& later);
/// Why a picture changed, as far as the reports tell. May be empty.
std::string noteOn(const PictureChange& change, const History& history);
/// Such as "llvmpipe (LLVM 15.0.6, 256 bits), 4.5 Mesa 22.3.6". It tells apart the history's devices.
std::string nameOfDevice(const History& history, int index);

}  // namespace skyproof::history
