// The names of a map's files, and the loading of them.
#pragma once

#include <optional>
#include <vector>

#include <skyproof/scene.hpp>

#include "assets/file_system.hpp"
#include "formats/adt.hpp"
#include "formats/tables.hpp"
#include "formats/wdl.hpp"
#include "formats/wdt.hpp"
#include "world/coordinates.hpp"

namespace skyproof::world {

assets::AssetName wdtName(const Map& map);
assets::AssetName wdlName(const Map& map);
assets::AssetName adtName(const Map& map, TileKey tile);

/// Each gives none if the file is absent, and throws DataError if it is damaged.
std::optional<formats::Wdt> loadWdt(const assets::FileSystem& files, const Map& map);
std::optional<formats::Adt> loadAdt(const assets::FileSystem& files, const Map& map, TileKey tile,
                                    formats::TerrainBlend blend);
std::optional<std::vector<formats::MapRow>> loadMapTable(const assets::FileSystem& files);

inline Origin originOf(const formats::Wdt& wdt) {
    return wdt.building ? Origin::MapCentre : Origin::MapCorner;
}

}  // namespace skyproof::world
