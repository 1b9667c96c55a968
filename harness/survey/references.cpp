#include "survey/references.hpp"

#include <algorithm>

#include "sky/light_tables.hpp"
#include "sky/profile.hpp"
#include "store/clutter_asset.hpp"
#include "store/tile_asset.hpp"
#include "world/map_files.hpp"

namespace skyproof::survey {
namespace {

using References = std::vector<AssetReference>;

Placement middleOf(const world::Box& box) {
    return {world::pointAt(box.centre())};
}

void addGroundReferences(const store::TileAsset& tile, References& references) {
    const store::TileAsset::Ground& ground = *tile.ground;
    std::vector<bool> listed(ground.mesh.textures.size());
    for (const world::GroundChunk& chunk : ground.mesh.chunks) {
        for (const world::GroundLayer& layer : chunk.layers) {
            if (listed[layer.texture]) continue;
            listed[layer.texture] = true;
            references.push_back({tile.needs[ground.firstTextureNeed + layer.texture], middleOf(chunk.bounds)});
        }
    }
}

References tileReferences(const store::TileAsset& tile) {
    References references;
    if (tile.ground) addGroundReferences(tile, references);
    for (const store::LiquidSurface& surface : tile.liquids) {
        references.push_back({tile.needs[surface.liquidNeed], middleOf(surface.patches.front().bounds)});
    }
    for (const store::PlacedObjects* kind : {&tile.doodads, &tile.buildings}) {
        for (const store::PlacedObject& object : kind->all())
            references.push_back({tile.needs[object.need], object.placement});
    }
    return references;
}

/// Each model is listed once, at its first piece.
References clutterReferences(const store::ClutterAsset& clutter) {
    References references;
    std::vector<bool> listed(clutter.needs.size());
    for (const world::ClutterChunk& chunk : clutter.chunks) {
        for (const world::ClutterPiece& piece : chunk.pieces) {
            if (listed[piece.model]) continue;
            listed[piece.model] = true;
            references.push_back(
                {clutter.needs[piece.model], Placement{world::tileCorner(clutter.tile) + glm::dvec3(piece.position)}});
        }
    }
    return references;
}

References buildingReferences(const store::BuildingAsset& asset, const Placement& placement) {
    const world::Building& building = asset.building;
    References references;
    for (const store::AssetKey& need : asset.needs) {
        if (!std::holds_alternative<store::ModelKey>(need)) references.push_back({need, placement});
    }
    for (const auto& [doodad, need] : asset.doodads) {
        references.push_back({asset.needs[need], world::placementOf(building.doodads[doodad], placement)});
    }
    const auto showsSkybox = [](const world::BuildingGroup& group) {
        return (group.flags & formats::WmoGroup::kShowsSkybox) != 0;
    };
    if (!building.skybox.empty() && std::ranges::any_of(building.groups, showsSkybox)) {
        references.push_back({store::ModelKey{building.skybox}, placement});
    }
    return references;
}

References lightSkyboxes(const sky::LightTables& tables, const Map& map, world::Origin origin) {
    References references;
    for (const sky::LightId id : sky::lightsOf(tables, map.id)) {
        const sky::LightVolume& light = tables.lights.at(id);
        std::optional<Placement> centre;
        if (light.centre != glm::dvec3(0))
            centre = {world::worldFromPlacement(light.centre / world::kInchesPerYard, origin)};
        for (const sky::LightParamsId params :
             {light.clear.air, light.clear.water, light.storm.air, light.storm.water}) {
            const std::optional<Skybox>& skybox = tables.params.at(params).skybox;
            if (skybox && !skybox->model.empty()) references.push_back({store::modelKey(*skybox), centre});
        }
    }
    return references;
}

}  // namespace

References referencesOf(const store::Asset& asset, const std::optional<Placement>& placement) {
    if (const auto* tile = asset.as<store::TileAsset>()) return tileReferences(*tile);
    if (const auto* clutter = asset.as<store::ClutterAsset>()) return clutterReferences(*clutter);
    if (const auto* building = asset.as<store::BuildingAsset>())
        return buildingReferences(*building, placement.value_or(Placement{}));
    References references;
    references.reserve(asset.needs.size());
    for (const store::AssetKey& need : asset.needs) references.push_back({need, placement});
    return references;
}

References skyboxesOf(const store::Asset& asset, const Map& map, const formats::Wdt* wdt) {
    if (const auto* lights = asset.as<store::ValueAsset<sky::LightTables>>()) {
        return lightSkyboxes(lights->value, map, wdt != nullptr ? world::originOf(*wdt) : world::Origin::MapCorner);
    }
    const auto* settings = asset.as<store::ValueAsset<std::vector<sky::MapProfile>>>();
    const std::string model =
        settings != nullptr ? sky::profileFor(map, LightModel::Dbc, settings->value, {}).skybox : "";
    return model.empty() ? References() : References{{store::modelKey(Skybox{model})}};
}

}  // namespace skyproof::survey
