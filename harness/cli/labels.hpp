#pragma once

#include "cli/command.hpp"
#include "report/report.hpp"

namespace skyproof::cli {

/// Reads --label. Without a label "commit", it takes the commit that a CI service says it is building.
report::Labels labelsFrom(const Arguments& arguments);

}  // namespace skyproof::cli
