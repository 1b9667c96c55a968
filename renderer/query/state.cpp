#include "query/state.hpp"

#include "world/ground.hpp"
#include "world/map_files.hpp"

namespace skyproof {
namespace {

/// Notes the object's file as missing, or those of its parts that are.
template <typename Object>
std::shared_ptr<const Object> withMissingNoted(std::shared_ptr<const Object> object, const assets::AssetName& name,
                                               auto& state) {
    if (!object) {
        state.noteMissing(name);
        return nullptr;
    }
    for (const assets::AssetName& part : object->missing) state.noteMissing(part);
    return object;
}

}  // namespace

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

std::shared_ptr<const world::Model> World::State::model(const assets::AssetName& name) {
    return withMissingNoted(models.get(name.key(), [&] { return world::loadModel(files, name); }), name, *this);
}

std::shared_ptr<const world::Building> World::State::building(const assets::AssetName& name) {
    return withMissingNoted(buildings.get(name.key(), [&] { return world::loadBuilding(files, name); }), name, *this);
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
    lights.clear();
    profiles.clear();
    wdts.clear();
    tiles.clear();
    models.clear();
    buildings.clear();
    const std::scoped_lock lock(missingMutex);
    missing.clear();
}

}  // namespace skyproof
