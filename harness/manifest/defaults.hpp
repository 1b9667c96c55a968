#pragma once

#include <map>

#include <nlohmann/json.hpp>

#include "manifest/values.hpp"

namespace skyproof::manifest {

/// A manifest's `defaults`, read once however many checkpoints take them.
class Defaults {
public:
    /// Paths are relative to `folder`, and limits may name `budgets`, which must outlive this object. `node` is none if
    /// the manifest has no defaults.
    Defaults(const std::optional<Node>& node, std::filesystem::path folder, std::span<const NamedBudget> budgets);

    /// Reads a checkpoint's own fields over the defaults.
    Checkpoint apply(const Node& own);

private:
    std::filesystem::path folder_;
    std::span<const NamedBudget> budgets_;
    nlohmann::json fields_ = nlohmann::json::object();
    Checkpoint inherited_;  // The defaults that do not depend on other fields, already parsed.
    /// Problems by field name. An incomplete default is reported only if a checkpoint inherits it unchanged.
    std::map<std::string, formats::JsonProblems> problemsIfInherited_;
};

}  // namespace skyproof::manifest
