// What history keeps of each report. Frames are left behind, so that thousands of runs fit in memory.
#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "report/report.hpp"
#include "run/tracked_figures.hpp"

namespace skyproof::history {

struct PassName {
    std::string budget;
    manifest::Cache cache = manifest::Cache::Cold;

    friend bool operator==(const PassName&, const PassName&) = default;
};

struct Readings {
    std::optional<PassName> pass;  ///< None for the checkpoint's own figures.
    std::vector<run::Reading> values;
};

/// One checkpoint of one run.
struct Sample {
    std::string checkpoint;
    std::string settingsHash;  ///< Empty in a report of the first release, which has only the view to go by.
    std::string view;          ///< The view as JSON text.
    std::string pixelHash;     ///< Empty if the run does not say.
    std::string capture;       ///< Relative to the run's folder.
    std::string explanation;   ///< The first cause of a difference from the golden, or else the golden's message.
    std::vector<Readings> readings;
};

struct Run {
    std::filesystem::path source;  ///< The folder or the report, as it was named.
    std::filesystem::path file;    ///< The report.
    std::string date, program, manifestHash;
    report::Labels labels;
    report::Device device;
    Pacing pacing = Pacing::Lockstep;
    std::vector<Sample> samples;
    int errors = 0;  ///< The checkpoints that have no sample because they had an error.

    /// Empty if the run has no such label.
    std::string commit() const;
};

Run summarise(const report::Report& report, const std::filesystem::path& file);

/// Reads run folders or reports, on every core. Throws InputError for the first that is neither.
std::vector<Run> readRuns(std::span<const std::filesystem::path> sources);

}  // namespace skyproof::history
