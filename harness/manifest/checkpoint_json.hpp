#pragma once

#include <filesystem>
#include <span>

#include "manifest/values.hpp"

namespace skyproof::manifest {

/// A checkpoint's fields laid over others: objects merge key by key, and anything else replaces. Where the upper
/// fields say a thing in another way, such as `lookAt` for `yaw`, the lower way is dropped.
nlohmann::json layered(nlohmann::json lower, const nlohmann::json& upper);

/// Reports fields that contradict each other within one layer.
void checkLayer(const Node& layer);

/// Reads some of a checkpoint's fields, each of which replaces what `checkpoint` had.
void readFields(const Node& node, const std::filesystem::path& folder, std::span<const NamedBudget> budgets,
                Checkpoint& checkpoint);

/// Reads a whole checkpoint whose layers are merged, over the fields that `inherited` has.
/// Its paths count from `folder`, and its limits may name `budgets`.
Checkpoint checkpointFrom(const Node& node, const std::filesystem::path& folder, std::span<const NamedBudget> budgets,
                          Checkpoint inherited = {});

}  // namespace skyproof::manifest
