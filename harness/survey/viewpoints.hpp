// Chooses the viewpoints of a first manifest. The same data always gives the same ones. Needs no GL.
#pragma once

#include <cstddef>
#include <vector>

#include "survey/viewpoint_search.hpp"

namespace skyproof::survey {

/// The map's tiles whose files the data has, row by row.
std::vector<TileKey> tilesAtHand(const World& world, const Map& map);

/// `count` viewpoints, at least one, spread over the map, or as many as it has room for, and then one for each of
/// `mustSee` that no earlier one shows. Throws InputError for a map with nothing on it.
std::vector<Viewpoint> chooseViewpoints(const World& world, const Map& map, std::size_t count,
                                        const std::vector<TileKey>& mustSee = {});

/// Whether any of them shows the tile.
bool sees(const std::vector<Viewpoint>& viewpoints, TileKey tile);

}  // namespace skyproof::survey
