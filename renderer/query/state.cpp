#include "query/state.hpp"

#include "world/ground.hpp"
#include "world/map_files.hpp"

namespace skyproof {

std::shared_ptr<const formats::Wdt> World::State::wdt(const Map& map) {
    const assets::AssetName name = world::wdtName(map);
    std::shared_ptr found = wdts.get(name.key(), [&] { return world::loadWdt(files, map); });
    if (!found) noteMissing(name);
    return found;
}

std::shared_ptr<const formats::Adt> World::State::tile(const Map& map, TileKey key) {
    const std::shared_ptr layout = wdt(map);
    if (!layout || !layout->has(key)) return nullptr;
    const assets::AssetName name = world::adtName(map, key);
    std::shared_ptr found = tiles.get(name.key(), [&] { return world::loadAdt(files, map, key, layout->blend); });
    if (!found) noteMissing(name);
    return found;
}

std::optional<Yards> World::State::groundHeight(const Map& map, const WorldPoint& point) {
    for (const world::CellPoint& cell : world::cellsTouching(point)) {
        const std::shared_ptr adt = tile(map, cell.tile);
        if (!adt) continue;
        if (const std::optional height = world::groundHeight(*adt, cell)) return height;
    }
    return std::nullopt;
}

std::optional<query::Submersion> World::State::liquidAt(const Map& map, const WorldPoint& point) {
    const std::vector cells = world::cellsTouching(point);
    if (cells.empty()) return std::nullopt;
    const world::CellPoint& cell = cells.front();
    const std::shared_ptr adt = tile(map, cell.tile);
    if (!adt) return std::nullopt;
    const Yards height{point.z};
    if (world::groundHeight(*adt, cell).value_or(height) > height) return std::nullopt;

    std::optional<query::Submersion> nearest;
    for (const formats::LiquidPatch& patch : adt->chunk(cell.chunk.row, cell.chunk.column).liquids) {
        const Yards depth = world::liquidHeight(patch, cell).value_or(height) - height;
        if (depth > Yards{0} && (!nearest || depth < nearest->depth)) nearest = {liquidType(patch.type), depth};
    }
    return nearest;
}

formats::LiquidType World::State::liquidType(formats::LiquidTypeId id) {
    return liquidTypes.get({}, [&] { return world::loadLiquidTypes(files); })->find(id);
}

void World::State::noteMissing(const assets::AssetName& name) {
    const std::scoped_lock lock(missingMutex);
    missing.insert(name);
}

void World::State::dropCaches() {
    files.dropCaches();
    mapTable.clear();
    liquidTypes.clear();
    wdts.clear();
    tiles.clear();
    const std::scoped_lock lock(missingMutex);
    missing.clear();
}

}  // namespace skyproof
