#include "world/map_files.hpp"

#include <fmt/core.h>

namespace skyproof::world {
namespace {

assets::AssetName mapFileName(const Map& map, std::string_view ending) {
    return assets::AssetName(fmt::format(R"(World\Maps\{0}\{0}{1})", map.folder, ending));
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

std::optional<formats::Wdt> loadWdt(const assets::FileSystem& files, const Map& map) {
    return files.parse(wdtName(map), formats::parseWdt);
}

std::optional<formats::Adt> loadAdt(const assets::FileSystem& files, const Map& map, TileKey tile,
                                    formats::TerrainBlend blend) {
    return files.parse(adtName(map, tile), [&](const formats::Reader& file) { return formats::parseAdt(file, blend); });
}

std::optional<std::vector<formats::MapRow>> loadMapTable(const assets::FileSystem& files) {
    return files.parse(assets::AssetName(formats::kMapTableFile), formats::parseMapTable);
}

}  // namespace skyproof::world
