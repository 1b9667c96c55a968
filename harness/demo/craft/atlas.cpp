#include "demo/craft/atlas.hpp"

#include <memory>

#include "demo/write/map.hpp"

namespace skyproof::demo {

std::string Atlas::registerMap(MapId id, const std::string& folder, const std::string& name, u32 kind) {
    constexpr u32 kNone = 0xFFFFFFFF;
    maps_.row(u32(id)).text(1, folder).integer(2, kind).text(5, name).real(58, 1).integer(59, kNone).integer(62, kNone);
    profiles_ += (profiles_.empty() ? "\n    \"" : ",\n    \"") + std::to_string(u32(id)) + R"(": {"model": "arc"})";
    return "World\\Maps\\" + folder + "\\" + folder;
}

void Atlas::addMap(Land land) {
    constexpr int kHorizonTiles = 4;  // Beyond the last tile, on each side.
    u32 id = 0;
    for (auto* objects : {&land.buildings, &land.doodads}) {
        for (LandObject& object : *objects) object.placement.id = UniqueId{++id};
    }
    const auto shared = std::make_shared<const Land>(std::move(land));
    const std::string stem = registerMap(shared->id, shared->folder, shared->name, 0);
    const std::vector<TileKey> tiles = squareOfTiles(shared->tiles);
    files.add(stem + ".wdt", encodeWdt(tiles, shared->format));
    files.add(stem + ".wdl", [shared] {
        return encodeWdl(squareOfTiles(std::min(formats::kMapTiles, shared->tiles + 2 * kHorizonTiles)),
                         shared->height);
    });
    for (const TileKey key : tiles) {
        files.add(stem + "_" + std::to_string(key.x) + "_" + std::to_string(key.y) + ".adt",
                  [shared, key] { return encodeAdt(makeTile(*shared, key), shared->format); });
    }
}

void Atlas::addMap(MapId id, const std::string& folder, const std::string& name, const Placement& building) {
    files.add(registerMap(id, folder, name, 1) + ".wdt", encodeWdt(building));
}

void Atlas::finish() {
    lights.listIn(files);
    files.add("DBFilesClient\\Map.dbc", maps_.encode());
    files.add("skyproof.json", Writer::of("{\n  \"sky\": {" + profiles_ + "\n  }\n}\n").bytes());
}

}  // namespace skyproof::demo
