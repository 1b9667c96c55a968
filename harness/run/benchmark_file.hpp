#pragma once

#include <string>

#include "report/report.hpp"

namespace skyproof::run {

/// The run's figures in version 0 of the Bencher Metric Format (bencher.dev/docs/reference/bencher-metric-format).
/// Each pass is a benchmark, named CHECKPOINT/BUDGET/CACHE, and each figure is a measure.
std::string toBencherJson(const report::Report& report);

}  // namespace skyproof::run
