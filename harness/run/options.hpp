#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "report/report.hpp"
#include "run/headless_renderer.hpp"
#include "run/timing/build_comparison.hpp"

namespace skyproof::run {

/// The options of `skyproof run`, named after its flags.
struct RunOptions {
    std::string program;  ///< The version of skyproof, for the report.
    std::filesystem::path out;
    std::vector<std::string> filters, tags, budgets;
    std::optional<report::Shard> shard;
    report::Labels labels;

    DrawOptions headless;
    std::optional<std::string> deviceClass;
    bool imagesOnly = false;
    std::optional<std::filesystem::path> captures;
    std::optional<std::filesystem::path> frames;
    bool isRound = false;  ///< The run is one round of a comparison of builds, so only its times are read.
    bool embedReferences = false;

    Pacing pacing = Pacing::Lockstep;
    std::optional<std::filesystem::path> trace;
    std::optional<report::Report> baseline;
    std::optional<BuildComparison> builds;
    double maxSlowdown = 1.10;
};

}  // namespace skyproof::run
