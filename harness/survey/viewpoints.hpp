// Chooses the viewpoints of a first manifest. The same data always gives the same ones. Needs no GL.
#pragma once

#include <cstddef>
#include <vector>

#include "survey/viewpoint_search.hpp"

namespace skyproof::survey {

/// The map's tiles whose files the data has, row by row.
std::vector<TileKey> tilesAtHand(const World& world, const Map& map);

/// Spreads `count` viewpoints (at least one) over the map, or as many as fit. Then adds one for each `mustSee` tile
/// that is not yet shown. Throws InputError for an empty map.
std::vector<Viewpoint> chooseViewpoints(const World& world, const Map& map, std::size_t count,
                                        const std::vector<TileKey>& mustSee = {});

/// Whether any of the viewpoints shows the tile.
bool sees(const std::vector<Viewpoint>& viewpoints, TileKey tile);

}  // namespace skyproof::survey
