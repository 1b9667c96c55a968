#include "survey/maps_in_data.hpp"

#include <map>

#include "assets/timeout.hpp"
#include "formats/tables.hpp"
#include "query/state.hpp"
#include "world/map_files.hpp"

namespace skyproof::survey {

// Every name is tried, since an archive need not list its files.
std::vector<TileKey> tilesInData(const World& world, const Map& map) {
    return assets::within(world.state().readTimeout, "the tiles of " + map.folder,
                          [files = world.files().withoutTimeout(), map] {
                              std::vector<TileKey> tiles;
                              for (int y = 0; y < formats::kMapTiles; ++y) {
                                  for (int x = 0; x < formats::kMapTiles; ++x) {
                                      if (files.contains(world::adtName(map, {x, y}))) tiles.push_back({x, y});
                                  }
                              }
                              return tiles;
                          });
}

std::vector<Map> mapsInData(const World& world) {
    query::Lookup lookup = world.state().lookup(/*allowsDamage=*/true);
    std::map<assets::AssetName, Map> byFolder;
    if (const auto* rows = lookup.value<std::vector<formats::MapRow>>(store::Table::Maps)) {
        for (const formats::MapRow& row : *rows)
            byFolder.try_emplace(assets::AssetName(row.folder), Map{row.folder, row.id, row.fixedHour});
    }
    for (const assets::AssetName& file : world.files().list(assets::AssetName(world::kMapsFolder))) {
        const std::size_t start = world::kMapsFolder.size() + 1, end = file.key().find('/', start);
        if (end == std::string::npos) continue;
        const std::string folder = file.spelling().substr(start, end - start);
        byFolder.try_emplace(assets::AssetName(folder), Map{folder});
    }

    std::vector<Map> maps;
    for (const auto& [folder, map] : byFolder) {
        const store::Asset* layout = lookup.asset(store::WdtKey{world::wdtName(map)});
        const formats::Wdt* wdt = lookup.wdt(map);
        const bool mayBeOneBuilding = wdt != nullptr ? wdt->building.has_value() : layout->damage() != nullptr;
        if (mayBeOneBuilding || !tilesInData(world, map).empty()) maps.push_back(map);
    }
    return maps;
}

Map findMapInData(const World& world, const std::string& idOrFolder) try {
    return world.findMap(idOrFolder);
} catch (const InputError&) {
    Map unlisted{idOrFolder};
    if (tilesInData(world, unlisted).empty()) throw;
    return unlisted;
}

}  // namespace skyproof::survey
