// Chooses cameras that should show changes. Needs no GL; proof.hpp says whether they do.
#pragma once

#include <span>

#include "changes/change.hpp"
#include "changes/revisions.hpp"

namespace skyproof::changes {

/// Each attempt frames what the earlier ones failed to show: in smaller groups, from another side, and at last with the
/// layers hidden that may be in the way.
inline constexpr int kFramingAttempts = 5;

struct Framing {
    std::string map;
    Camera camera;
    Conditions conditions;
    Yards viewDistance;
    LayerSet hidden;
    bool plainLight = false;           ///< Use the classic light, in case the map's own is too dark.
    std::vector<std::size_t> changes;  ///< The indices of the changes that it is aimed at.
};

/// Plans at most `most` views of the pending changes, the largest changes first. Rays find an eye with a clear line to
/// them.
std::vector<Framing> frameChanges(const Revisions& revisions, std::span<const Change> changes,
                                  std::vector<std::size_t> pending, int attempt, std::size_t most);

}  // namespace skyproof::changes
