// Finds everything that differs in meaning between two revisions. Needs no GL.
#pragma once

#include "changes/change.hpp"
#include "changes/revisions.hpp"
#include "survey/audit.hpp"

namespace skyproof::changes {

struct ChangeSet {
    std::vector<Map> maps;  ///< The maps that were compared.
    std::vector<Change> changes;
    std::vector<survey::Finding> problems;  ///< What `check` finds after the change, and did not find before.
    /// Files that the maps use and whose bytes differ. Their differences in meaning, if any, are among the changes.
    std::vector<std::string> comparedFiles;
};

/// Compares the maps that are named, or else every map that a differing file may touch.
ChangeSet findChanges(const Revisions& revisions, const std::vector<std::string>& mapNames);

}  // namespace skyproof::changes
