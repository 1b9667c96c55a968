// Which tiles a focus needs. A pure function, so what is drawn never depends on what happens to be loaded.
#pragma once

#include <vector>

#include <skyproof/scene.hpp>
#include <skyproof/streaming.hpp>

#include "formats/wdt.hpp"

namespace skyproof::streaming {

struct Policy {
    Yards drawRadius;
    /// Tiles stay this far beyond the draw radius, so that a focus wavering on a border loads nothing twice.
    Yards keepMargin{200};
    /// Tiles that the focus will draw within this time are prefetched, up to `mostLookAhead` ahead.
    double lookAheadSeconds = 3;
    Yards mostLookAhead{400};

    static Policy of(const Quality& quality) { return {quality.viewDistance}; }
};

/// How far from the focus clutter is loaded. It has faded out by then, even in the corners of a picture.
inline constexpr Yards kClutterReach{100};

/// No tile is in two lists, and each list is nearest first.
struct Plan {
    std::vector<TileKey> drawn;  ///< Depends on the focus's position and the draw radius alone.
    std::vector<TileKey> prefetched;
    std::vector<TileKey> kept;  ///< Not fetched, but not evicted either.

    friend bool operator==(const Plan&, const Plan&) = default;
};

Plan planTiles(const formats::Wdt& map, const Focus& focus, const Policy& policy);

/// About how many tiles a moving focus keeps resident on a full map.
std::size_t mostTilesHeld(const Policy& policy);

}  // namespace skyproof::streaming
