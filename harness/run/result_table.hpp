// A run's results as the terminal shows them, on standard output.
#pragma once

#include <cstddef>
#include <filesystem>

#include "report/report.hpp"

namespace skyproof::run {

class ResultTable {
public:
    explicit ResultTable(std::size_t longestName) : nameWidth_(longestName) {}

    /// The first call also prints the headings.
    void printRows(const report::Checkpoint& checkpoint);

private:
    std::size_t nameWidth_;
    bool headed_ = false;
};

/// Prints the result counts, and what to do next.
void printSummary(const report::Report& report, const std::filesystem::path& folder);

}  // namespace skyproof::run
