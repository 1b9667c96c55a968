#include "frame/draw_list.hpp"

namespace skyproof::frame {

namespace {

/// For a tile whose heights are not known yet.
bool mayBeInView(TileKey tile, const FrameInputs& inputs) {
    constexpr double kMostHeightYards = 2000;
    const glm::dvec3 corner = world::vectorOf(world::tileCorner(tile));
    return inputs.reaches(
        inputs.view.relative(world::Box{corner - glm::dvec3(world::kTileYards, world::kTileYards, kMostHeightYards),
                                        corner + glm::dvec3(0, 0, kMostHeightYards)}));
}

void addTileLiquids(std::vector<LiquidDraw>& draws, const streaming::Resident& tile, const FrameInputs& inputs,
                    ObjectTable& objects) {
    const auto* asset = tile.as<store::TileAsset>();
    if (asset == nullptr) return;
    for (const store::LiquidSurface& surface : asset->liquids) {
        addLiquid(draws, tile, surface, glm::dmat4(1), {.asset = asset->version, .tile = asset->tile}, inputs, objects);
    }
}

}  // namespace

DrawList resolve(const streaming::WorldStream& stream, const FrameInputs& inputs, ObjectTable& objects) {
    DrawList list;
    for (const auto& [key, tile] : stream.drawnTiles()) {
        if (tile == nullptr) {
            list.missingTiles += int(mayBeInView(key, inputs));
            continue;
        }
        addTerrain(list.terrain, *tile, inputs, objects);
        addTileLiquids(list.liquids, *tile, inputs, objects);
    }
    if (const streaming::Resident* horizon = stream.horizon()) list.horizon = horizonDraw(*horizon, inputs, objects);
    list.objects = objectDraws(findObjects(stream, inputs), inputs, list.liquids, objects);
    sortLiquids(list.liquids);
    return list;
}

}  // namespace skyproof::frame
