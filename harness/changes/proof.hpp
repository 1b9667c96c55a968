// Proves from object ids and pixels which changes a view shows.
#pragma once

#include <functional>
#include <map>
#include <span>

#include "changes/change.hpp"
#include "changes/revisions.hpp"
#include "run/causes/causes.hpp"
#include "run/sources/rendered_source.hpp"

namespace skyproof::changes {

/// One checkpoint, drawn on both sides.
struct DrawnPair {
    std::optional<run::Golden> before;  ///< None if that side cannot draw it, as when the map is new.
    run::CapturedCheckpoint after;
    /// For each change, by its index, how many of its own pixels differ. A change with none is left out.
    std::map<std::size_t, int> differingPixels;
};

struct ProofOptions {
    run::DrawOptions draw;
    run::Judge judge;     ///< Its device is filled in when the first side is drawn.
    int leastLevels = 1;  ///< A pixel differs if a channel does by this much.
};

/// Draws each checkpoint before and after, and calls `take` with its index. Only one side is in memory at a time.
void drawPairs(const Revisions& revisions, std::span<const manifest::Checkpoint> checkpoints,
               std::span<const Change> changes, ProofOptions& options,
               const std::function<void(std::size_t, DrawnPair)>& take);

}  // namespace skyproof::changes
