// Which maps and tiles the data has files for, whatever its tables and WDTs say.
#pragma once

#include <vector>

#include <skyproof/world.hpp>

namespace skyproof::survey {

/// The map's tiles that have a file in the data, row by row.
std::vector<TileKey> tilesInData(const World& world, const Map& map);

/// The maps that the data has tiles for, and those that are one building, in the order of their folders' names.
std::vector<Map> mapsInData(const World& world);

/// As `World::findMap`, but tiles are enough: a patch may lack the WDT, and Map.dbc may be damaged.
Map findMapInData(const World& world, const std::string& idOrFolder);

}  // namespace skyproof::survey
