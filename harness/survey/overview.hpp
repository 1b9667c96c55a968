// A map from straight above, north up.
#pragma once

#include <vector>

#include "run/headless_renderer.hpp"

namespace skyproof::survey {

/// A rectangle of tiles, from its north-west tile to its south-east one.
struct TileRange {
    TileKey first, last;

    /// The smallest range that holds these tiles, of which there must be at least one.
    static TileRange around(const std::vector<TileKey>& tiles);
    Size size() const { return {last.x - first.x + 1, last.y - first.y + 1}; }
    bool contains(TileKey tile) const {
        return tile.x >= first.x && tile.x <= last.x && tile.y >= first.y && tile.y <= last.y;
    }
};

/// The tiles on which a map has anything to draw. For a map that is one building, those under the building.
std::vector<TileKey> occupiedTiles(const World& world, const Map& map);

struct Overview {
    Image image;  ///< Black where nothing was drawn.
    std::vector<Problem> problems;
};

/// Draws those of `tiles` that are in the range, one at a time. `view` gives the scene and the time; its camera is
/// ignored.
Overview drawOverview(run::HeadlessRenderer& headless, run::RenderInputs view, const TileRange& range,
                      std::vector<TileKey> tiles, int pixelsPerTile);

}  // namespace skyproof::survey
