#include "world/map_files.hpp"

#include <fmt/core.h>

namespace skyproof::world {
namespace {

assets::AssetName mapFileName(const Map& map, std::string_view ending) {
    return assets::AssetName(fmt::format(R"({0}\{1}\{1}{2})", kMapsFolder, map.folder, ending));
}

}  // namespace

assets::AssetName wdtName(const Map& map) {
    return mapFileName(map, ".wdt");
}

assets::AssetName wdlName(const Map& map) {
    return mapFileName(map, ".wdl");
}

assets::AssetName adtName(const Map& map, TileKey tile) {
    return mapFileName(map, fmt::format("_{}_{}.adt", tile.x, tile.y));
}

}  // namespace skyproof::world
