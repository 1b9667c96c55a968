#pragma once

#include <span>
#include <vector>

#include "manifest/manifest.hpp"

namespace skyproof::manifest {

/// A checkpoint once for each quality that the budgets give it, each with its own name and so its own golden. The
/// checkpoint's own quality keeps the plain name, and another adds its own, as in "abbey.high".
std::vector<Checkpoint> forEachQuality(const Checkpoint& checkpoint, std::span<const NamedBudget> budgets);

}  // namespace skyproof::manifest
