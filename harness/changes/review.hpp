// Draws a set of changes before and after, and writes the folder that a reviewer opens.
#pragma once

#include "changes/change_set.hpp"
#include "manifest/load.hpp"
#include "run/headless_renderer.hpp"

namespace skyproof::changes {

struct ReviewOptions {
    std::string program;  ///< The version of skyproof.
    std::filesystem::path out;
    run::DrawOptions draw;
    std::vector<manifest::FieldOverride> overrides;  ///< Applied to every view.
    std::size_t mostViews = 0;
    const manifest::Manifest* suite = nullptr;
};

/// Finds a view of each change, fills in its `views`, `why` and `seenBy`, and writes the run folder.
void review(const Revisions& revisions, ChangeSet& set, const ReviewOptions& options);

}  // namespace skyproof::changes
