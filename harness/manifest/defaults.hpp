#pragma once

#include <map>

#include <nlohmann/json.hpp>

#include "manifest/values.hpp"

namespace skyproof::manifest {

/// A manifest's `defaults`, read once however many checkpoints take them.
class Defaults {
public:
    /// Paths count from `folder`, and limits may name `budgets`, which must outlive this. `node` is none if the
    /// manifest has no defaults.
    Defaults(const std::optional<Node>& node, std::filesystem::path folder, std::span<const NamedBudget> budgets);

    /// Reads a checkpoint's own fields over the defaults.
    Checkpoint apply(const Node& own);

private:
    std::filesystem::path folder_;
    std::span<const NamedBudget> budgets_;
    nlohmann::json fields_ = nlohmann::json::object();
    Checkpoint inherited_;  // What the fields that stand alone say.
    /// By field. An incomplete default is a mistake only once a checkpoint takes it as it is.
    std::map<std::string, formats::JsonProblems> problemsIfInherited_;
};

}  // namespace skyproof::manifest
