#include "query/sky.hpp"

#include <limits>

#include "query/state.hpp"
#include "sky/resolve.hpp"
#include "store/stock_art_asset.hpp"
#include "world/ground.hpp"
#include "world/map_files.hpp"

namespace skyproof {
namespace query {
namespace {

std::optional<sky::Submersion> submersionIn(Lookup& lookup, formats::LiquidTypeId type, Yards depth) {
    const auto* liquid = lookup.find<store::LiquidAsset>(store::LiquidKey{type});
    return liquid != nullptr ? std::optional(sky::Submersion{liquid->type, depth}) : std::nullopt;
}

/// Records the building's interior and liquid that hold the eye, unless an earlier building's already do.
void enterBuilding(Lookup& lookup, const formats::BuildingRecord& record, store::Content parts,
                   sky::Surroundings& around) {
    const auto* asset = lookup.find<store::BuildingAsset>(store::buildingKey(record, parts));
    if (asset == nullptr) return;
    const world::Building& building = asset->building;
    const glm::dmat4 buildingFromWorld = glm::inverse(world::worldFromModel(world::placementOf(record, around.origin)));
    const glm::vec3 eye = buildingFromWorld * glm::dvec4(world::vectorOf(around.eye), 1);
    if (!around.interior) around.interior = world::interiorAt(building, eye);

    const std::optional holder = world::groupHolding(building, eye);
    if (!holder || !parts.liquids || around.submersion) return;
    const world::BuildingGroup& group = building.groups[*holder];
    world::Ray upward{eye, {0, 0, 1}, std::numeric_limits<double>::infinity()};
    traceLiquid(upward, group);
    if (upward.met) around.submersion = submersionIn(lookup, group.liquid->type, Yards{upward.reach});
}

void enterBuildings(Lookup& lookup, const formats::Wdt& wdt, store::Content parts, sky::Surroundings& around) {
    if (wdt.building) enterBuilding(lookup, *wdt.building, parts, around);
    const store::TileAsset* tile = lookup.tile(around.map, world::tileOf(around.eye), parts);
    if (tile == nullptr) return;
    for (const formats::BuildingRecord& record : tile->outline.buildings) {
        if (world::boundsOf(record).contains(world::vectorOf(around.eye))) enterBuilding(lookup, record, parts, around);
    }
}

/// The tiles' liquid that holds a point. Under the ground there is none, so a cave beneath a lake is dry.
std::optional<sky::Submersion> tileLiquidAt(Lookup& lookup, const Map& map, store::Content parts,
                                            const WorldPoint& point) {
    const std::vector cells = world::cellsTouching(point);
    if (cells.empty()) return std::nullopt;
    const world::CellPoint& cell = cells.front();
    const store::TileAsset* tile = lookup.tile(map, cell.tile, parts);
    const Yards height{point.z};
    if (tile == nullptr || world::groundHeight(tile->outline, cell).value_or(height) > height) return std::nullopt;

    std::optional<sky::Submersion> nearest;
    for (const formats::LiquidPatch& patch : tile->outline.chunk(cell.chunk.row, cell.chunk.column).liquids) {
        const Yards depth = world::liquidHeight(patch, cell).value_or(height) - height;
        if (depth > Yards{0} && (!nearest || depth < nearest->depth)) nearest = submersionIn(lookup, patch.type, depth);
    }
    return nearest;
}

sky::PaintedBodies paintedBodies(Lookup& lookup, const Scene& scene) {
    using enum store::StockArt;
    const auto* art = lookup.find<store::StockArtAsset>(store::stockArtKey(scene));
    const auto has = [&](store::StockArt piece) { return art != nullptr && art->needOf(piece); };
    return {has(Sun), {has(WhiteLady), has(BlueChild)}};
}

}  // namespace

SkyFrame skyAt(Lookup& lookup, const Scene& scene, const Environment& environment, const WorldPoint& eye) {
    // The tables come first, so that a caller who does not wait has workers start on them at once.
    const bool usesTables = environment.lighting.model == LightModel::Dbc;
    const auto* tables = usesTables ? lookup.value<sky::LightTables>(store::Table::Lights) : nullptr;
    static const std::vector<sky::MapProfile> kNoProfiles;
    const auto* profiles = lookup.value<std::vector<sky::MapProfile>>(store::Table::Settings);

    sky::Surroundings around{.map = scene.map, .eye = eye, .viewDistance = scene.quality.viewDistance};
    const store::Content parts = store::partsShownBy(scene);
    if (const formats::Wdt* wdt = lookup.wdt(scene.map)) {
        around.origin = world::originOf(*wdt);
        if (parts.buildings) enterBuildings(lookup, *wdt, parts, around);
    }
    // A room below a lake's surface is dry unless it has water of its own.
    if (parts.liquids && !around.submersion && !around.interior)
        around.submersion = tileLiquidAt(lookup, scene.map, parts, eye);
    if (!scene.hidden.contains(Layer::Skybox)) {
        around.hasStars = [&](const std::string& name) {
            const auto* asset = lookup.find<store::ModelAsset>(store::modelKey(Skybox{name}));
            return asset != nullptr ? std::optional(world::hasStars(asset->model)) : std::nullopt;
        };
    }
    if (scene.look.hasClientSky()) around.clientSky = paintedBodies(lookup, scene);
    return sky::resolveSky(environment, around, tables, profiles != nullptr ? *profiles : kNoProfiles);
}

}  // namespace query

bool World::hasLightTables() const {
    return state_->files.contains(assets::AssetName(sky::kLightTableFile));
}

SkyFrame World::sky(const Scene& scene, const Environment& environment, const WorldPoint& eye) const {
    query::Lookup lookup = state_->lookup(scene.allowsDamage);
    return query::skyAt(lookup, scene, environment, eye);
}

}  // namespace skyproof
