// The names of a map's files.
#pragma once

#include <skyproof/scene.hpp>

#include "assets/name.hpp"
#include "formats/wdt.hpp"
#include "world/coordinates.hpp"

namespace skyproof::world {

/// The folder that holds each map's own folder.
inline constexpr std::string_view kMapsFolder = R"(World\Maps)";

assets::AssetName wdtName(const Map& map);
assets::AssetName wdlName(const Map& map);
assets::AssetName adtName(const Map& map, TileKey tile);

inline Origin originOf(const formats::Wdt& wdt) {
    return wdt.building ? Origin::MapCentre : Origin::MapCorner;
}

}  // namespace skyproof::world
