// A set of changes as programs and people read it.
#pragma once

#include <span>

#include "changes/change_set.hpp"
#include "serial/write.hpp"

namespace skyproof::changes {

/// The content of changes.json. `withSuite` says whether `seenBy` was worked out.
serial::Json jsonOf(const ChangeSet& set, bool withSuite);
/// A comment for a pull request: what changed, where, and a command to teleport there.
std::string markdownOf(const ChangeSet& set, bool withSuite);
/// For the terminal: a line for each change and each problem, and then the counts.
std::string textOf(const ChangeSet& set, bool withSuite);

/// Sums up some of the changes, such as "Oak.m2 is new (5 times); Fir.m2 moved 3.2 yards".
std::string digestOf(std::span<const Change> changes, std::span<const std::size_t> indices);

}  // namespace skyproof::changes
