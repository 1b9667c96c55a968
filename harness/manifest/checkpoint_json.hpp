#pragma once

#include <filesystem>
#include <span>

#include "manifest/values.hpp"

namespace skyproof::manifest {

/// Merges two layers of checkpoint fields: objects merge key by key, and any other upper value replaces the lower. An
/// upper field also drops its lower alternatives, as `lookAt` drops `yaw`.
nlohmann::json layered(nlohmann::json lower, const nlohmann::json& upper);

/// Reports fields that contradict each other within one layer.
void checkLayer(const Node& layer);

/// Reads some of a checkpoint's fields, each of which replaces what `checkpoint` had.
void readFields(const Node& node, const std::filesystem::path& folder, std::span<const NamedBudget> budgets,
                Checkpoint& checkpoint);

/// Reads a whole checkpoint whose layers are merged, over the fields that `inherited` has.
/// Its paths are relative to `folder`, and its limits may name `budgets`.
Checkpoint checkpointFrom(const Node& node, const std::filesystem::path& folder, std::span<const NamedBudget> budgets,
                          Checkpoint inherited = {});

}  // namespace skyproof::manifest
