// Which of a manifest's checkpoints and budgets a run takes.
#pragma once

#include <string>
#include <vector>

#include "report/report.hpp"

namespace skyproof::run {

using Checkpoints = std::vector<const manifest::Checkpoint*>;

/// Those that match any of the globs and have any of the tags, in the manifest's order. An empty list asks nothing.
/// Throws InputError for a glob or a tag that matches nothing.
Checkpoints chooseCheckpoints(const manifest::Manifest& manifest, const std::vector<std::string>& globs,
                              const std::vector<std::string>& tags);
std::vector<manifest::NamedBudget> chooseBudgets(const manifest::Manifest& manifest,
                                                 const std::vector<std::string>& names);

/// One part of about equal work. It depends on the checkpoints and not on their order, and adding one moves few others.
Checkpoints shardOf(const Checkpoints& checkpoints, report::Shard shard);

}  // namespace skyproof::run
