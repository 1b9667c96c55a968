#pragma once

#include <filesystem>
#include <vector>

#include "report/report.hpp"

namespace skyproof::run {

/// Joins the shards of one run into a run folder that needs none of them. Throws InputError, before writing anything,
/// if one is missing, repeated or from another run.
report::Report mergeShards(const std::vector<std::filesystem::path>& folders, const std::filesystem::path& out);

}  // namespace skyproof::run
