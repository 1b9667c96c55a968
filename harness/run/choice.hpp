// Which of a manifest's checkpoints and budgets a run takes.
#pragma once

#include <string>
#include <vector>

#include "report/report.hpp"

namespace skyproof::run {

using Checkpoints = std::vector<const manifest::Checkpoint*>;

/// The checkpoints that match any glob and have any tag, in manifest order. An empty list filters nothing.
/// Throws InputError for a glob or a tag that matches nothing.
Checkpoints chooseCheckpoints(const manifest::Manifest& manifest, const std::vector<std::string>& globs,
                              const std::vector<std::string>& tags);
std::vector<manifest::NamedBudget> chooseBudgets(const manifest::Manifest& manifest,
                                                 const std::vector<std::string>& names);

/// One shard's checkpoints. Shards get about equal work, whatever the checkpoints' order, and adding a checkpoint moves
/// few others.
Checkpoints shardOf(const Checkpoints& checkpoints, report::Shard shard);

/// Leaves out the checkpoints whose quality belongs to none of these budgets. Throws InputError if that is all of them.
Checkpoints timedUnder(const std::vector<manifest::NamedBudget>& budgets, Checkpoints checkpoints);

}  // namespace skyproof::run
