// The one walk over all that a scene places, which both drawing and queries use.
#pragma once

#include <span>

#include "store/figure.hpp"
#include "store/tile_asset.hpp"
#include "world/coordinates.hpp"

namespace skyproof::store {

/// A model or a building where it stands. `Handle` is how the walk's caller holds an asset.
template <typename Handle>
struct Placed {
    Handle handle{};  ///< Never null, but a plain Asset if the file is absent or damaged.
    Layer layer = Layer::Doodads;
    std::string_view file;  ///< The file's name, as its record spells it.
    std::optional<UniqueId> uniqueId;
    Placement placement;
    std::optional<std::size_t> entity;  ///< An index into `Scene::entities`.
    const Figure* figure = nullptr;     ///< Set for an entity.
};

/// What a walk asks of its caller. A handle is a pointer to something that has `as<Kind>()`.
template <typename Visitor>
concept PlacementVisitor =
    requires(Visitor visitor, typename Visitor::Handle handle, Placed<typename Visitor::Handle> placed) {
        handle = visitor.find(AssetKey());                    // Null if the asset has not arrived.
        handle = visitor.need(handle, std::size_t{0});        // One of an asset's needs.
        { visitor.mayMatter(placed) } -> std::same_as<bool>;  // A cheap early-out, which rejects most doodads.
        visitor.addModel(placed);
        visitor.addBuilding(placed, world::Box());  // With the bounds that its record stores.
    };

/// Visits the doodads and the buildings of these tiles, which are in the order of their keys. An object that several
/// tiles list belongs to the first of them.
template <PlacementVisitor Visitor>
void walkTiles(std::span<const typename Visitor::Handle> tiles, Visitor& visitor) {
    std::vector<const TileAsset*> earlier;
    for (const auto tile : tiles) {
        const auto* asset = tile->template as<TileAsset>();
        if (asset == nullptr) continue;
        const auto placed = [&](const PlacedObject& object, Layer layer) {
            return Placed<typename Visitor::Handle>{visitor.need(tile, object.need), layer, object.file,
                                                    object.uniqueId, object.placement};
        };
        const auto isFirstListing = [&](const PlacedObject& object, PlacedObjects TileAsset::* kind) {
            return std::ranges::none_of(earlier,
                                        [&](const TileAsset* other) { return (other->*kind).lists(object.uniqueId); });
        };

        for (const PlacedObject& object : asset->doodads.all()) {
            const auto doodad = placed(object, Layer::Doodads);
            if (visitor.mayMatter(doodad) && isFirstListing(object, &TileAsset::doodads)) visitor.addModel(doodad);
        }
        for (const PlacedObject& object : asset->buildings.all()) {
            if (!isFirstListing(object, &TileAsset::buildings)) continue;
            visitor.addBuilding(placed(object, Layer::Buildings), object.storedBounds);
        }
        earlier.push_back(asset);
    }
}

/// Visits the objects on these tiles, the map's global building if it has one, and the entities that are active at
/// `hour` (all of them if it is none). `wdt` may be null.
template <PlacementVisitor Visitor>
void walkScene(const Scene& scene, const Figures& figures, const formats::Wdt* wdt,
               std::span<const typename Visitor::Handle> tiles, std::optional<Hour> hour, Visitor& visitor) {
    walkTiles(tiles, visitor);

    if (wdt != nullptr && wdt->building && !scene.hidden.contains(Layer::Buildings)) {
        const formats::BuildingRecord& record = *wdt->building;
        constexpr world::Origin kOrigin = world::Origin::MapCentre;
        if (const auto building = visitor.find(buildingKey(record, partsShownBy(scene)))) {
            visitor.addBuilding(
                {building, Layer::Buildings, record.file, record.uniqueId, world::placementOf(record, kOrigin)},
                world::boundsOf(record, kOrigin));
        }
    }

    for (std::size_t index = 0; index < figures.size(); ++index) {
        const Entity& entity = scene.entities[index];
        const std::optional<Figure>& figure = figures[index];
        if (!figure || (hour && entity.activeHours && !entity.activeHours->contains(*hour))) continue;
        Placed<typename Visitor::Handle> placed{visitor.find(figure->key),  Layer::Entities, figure->file, std::nullopt,
                                                world::placementOf(entity), index,           &*figure};
        placed.placement.scale *= figure->scale;
        if (!placed.handle) continue;
        if (std::holds_alternative<BuildingKey>(figure->key)) {
            const glm::dvec3 position = world::vectorOf(entity.position);
            visitor.addBuilding(placed, {position, position});
        } else {
            visitor.addModel(placed);
        }
    }
}

/// Calls `visit(placed, doodad)` for each of a building's own doodads, which take the building's id.
template <PlacementVisitor Visitor, typename Visit>
void walkBuildingDoodads(const Placed<typename Visitor::Handle>& owner, Visitor& visitor, const Visit& visit) {
    const auto& asset = *owner.handle->template as<BuildingAsset>();
    for (const auto& [index, need] : asset.doodads) {
        const world::BuildingDoodad& doodad = asset.building.doodads[index];
        visit(Placed<typename Visitor::Handle>{visitor.need(owner.handle, need),
                                               owner.entity ? Layer::Entities : Layer::Doodads,
                                               asset.building.doodadModels[doodad.model].spelling(), owner.uniqueId,
                                               world::placementOf(doodad, owner.placement), owner.entity},
              doodad);
    }
}

}  // namespace skyproof::store
