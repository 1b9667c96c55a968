// The figures that are followed from run to run, by `history` and in benchmark.json.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "report/report.hpp"

namespace skyproof::run {

/// A figure of either a pass or a checkpoint. For every figure, more is worse.
struct TrackedFigure {
    enum class Kind {
        Time,   ///< It is noisy.
        Count,  ///< It repeats exactly when skyproof draws in lockstep.
        Score,  ///< It follows from the pictures, so it always repeats. It may be 0.
    };

    std::string_view name;
    Kind kind = Kind::Time;
    /// Gives 0 for a figure that was not measured, as another renderer's counts may not be.
    double (*ofPass)(const report::LoadPass&) = nullptr;
    std::optional<double> (*ofCheckpoint)(const report::Checkpoint&) = nullptr;
};

struct Reading {
    const TrackedFigure* figure = nullptr;
    double value = 0;
};

/// The figures that were measured, in the table's order.
std::vector<Reading> readingsOf(const report::LoadPass& pass);
std::vector<Reading> readingsOf(const report::Checkpoint& checkpoint);

}  // namespace skyproof::run
