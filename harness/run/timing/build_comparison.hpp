// Times two builds in turn. Each round is a fresh process for both, so neither has any advantage.
#pragma once

#include <chrono>
#include <string>
#include <vector>

#include "report/report.hpp"

namespace skyproof::run {

/// Set in the environment of a round, which then skips the untimed pictures along a flight.
inline constexpr const char* kRoundVariable = "SKYPROOF_ROUND";

struct BuildComparison {
    /// Each is a program and its arguments up to and including the manifest, the data and the device.
    std::vector<std::string> theirs, ours;
    int rounds = 9;                              ///< Rounds in one set. More sets follow while the verdict is in doubt.
    std::chrono::duration<double> timeout{600};  ///< The longest that one build may take over one round.
};

/// Throws InputError if the other program cannot be started.
void checkOtherBuild(const BuildComparison& builds);

/// Adds the verdict to the checkpoint. Throws InputError if either build cannot run it.
void compareBuilds(const BuildComparison& builds, report::Checkpoint& checkpoint, double maxSlowdown);

}  // namespace skyproof::run
