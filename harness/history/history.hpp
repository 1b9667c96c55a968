// Sorts many runs into series that can be compared, and finds where each changed.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "history/runs.hpp"
#include "history/trend.hpp"

namespace skyproof::history {

/// An index into `History::runs`.
using RunIndex = int;

/// One figure over the runs that measured it.
struct Series {
    std::optional<PassName> pass;
    const run::TrackedFigure* figure = nullptr;
    std::vector<RunIndex> runs;
    std::vector<double> values;
    Trend trend;  ///< Its indices are into `runs` and `values`.
};

/// The runs of one checkpoint that can be compared: those on like devices, with like settings.
struct Group {
    std::string checkpoint;
    int device = 0;  ///< An index into `History::devices`.
    Pacing pacing = Pacing::Lockstep;
    std::vector<RunIndex> runs;
    std::vector<Series> series;
    bool hasNewSettings = false;  ///< The checkpoint had already run on this device, with other settings.
};

struct PictureChange {
    int group = 0;  ///< An index into `History::groups`.
    RunIndex previousRun = 0, run = 0;
    std::string previousCapture, capture;  ///< Each relative to its run's folder.
    std::string explanation;
};

struct History {
    std::vector<Run> runs;  ///< Without their samples.
    std::vector<report::Device> devices;
    std::vector<Group> groups;
    std::vector<PictureChange> pictures;  ///< Oldest first.
    std::vector<std::string> warnings;

    /// Whether any figure's steps and drift leave it higher than it began.
    bool endsWorse() const;
};

/// `runs` are oldest first.
History historyOf(std::vector<Run> runs);

}  // namespace skyproof::history
