#include "frame/draw_list.hpp"

namespace skyproof::frame {

namespace {

/// For a tile whose heights are not known yet.
bool mayBeInView(TileKey tile, const Setting& setting) {
    constexpr double kMostHeightYards = 2000;
    const glm::dvec3 corner = world::vectorOf(world::tileCorner(tile));
    return setting.reaches(
        setting.view.relative(world::Box{corner - glm::dvec3(world::kTileYards, world::kTileYards, kMostHeightYards),
                                         corner + glm::dvec3(0, 0, kMostHeightYards)}));
}

void addTileLiquids(std::vector<LiquidDraw>& draws, const streaming::Resident& tile, const Setting& setting,
                    ObjectTable& objects) {
    const auto* asset = tile.as<store::TileAsset>();
    if (asset == nullptr) return;
    for (const store::LiquidSurface& surface : asset->liquids) {
        addLiquid(draws, tile, surface, glm::dmat4(1), {.asset = asset->version, .tile = asset->tile}, setting,
                  objects);
    }
}

}  // namespace

DrawList resolve(const streaming::WorldStream& stream, const Setting& setting, ObjectTable& objects) {
    DrawList list;
    for (const auto& [key, tile] : stream.drawnTiles()) {
        if (tile == nullptr) {
            list.missingTiles += int(mayBeInView(key, setting));
            continue;
        }
        addTerrain(list.terrain, *tile, setting, objects);
        addTileLiquids(list.liquids, *tile, setting, objects);
    }
    if (const streaming::Resident* horizon = stream.horizon()) list.horizon = horizonDraw(*horizon, setting, objects);
    list.objects = objectDraws(findObjects(stream, setting), setting, list.liquids, objects);
    sortLiquids(list.liquids);
    return list;
}

}  // namespace skyproof::frame
