#include "frame/sightings.hpp"

#include <algorithm>
#include <tuple>

#include <glm/gtc/quaternion.hpp>

#include "streaming/tile_asset.hpp"
#include "world/interior.hpp"

namespace skyproof::frame {

namespace {

using streaming::ModelAsset;
using streaming::PlacedObject;
using streaming::PlacedObjects;
using streaming::Resident;
using streaming::TileAsset;

/// `Quality::doodadDistance` is for a doodad of this size.
constexpr double kStandardDoodadYards = 10;

/// For each of an asset's needs, its model, or null.
std::vector<const world::Model*> modelsNeededBy(const Resident& owner) {
    std::vector<const world::Model*> models;
    models.reserve(owner.needs.size());
    for (const Resident* need : owner.needs) {
        const auto* asset = need->as<ModelAsset>();
        models.push_back(asset != nullptr ? &asset->model : nullptr);
    }
    return models;
}

template <typename Kind>
void sortNearestFirst(std::vector<Kind>& sightings) {
    std::ranges::stable_sort(sightings, {}, [](const Sighting& each) {
        const Placement& at = each.placement;
        return std::tie(each.distanceYards, at.position, at.scale, at.rotation.x, at.rotation.y, at.rotation.z,
                        each.file);
    });
}

class Lookout {
public:
    Lookout(const streaming::WorldStream& stream, const Setting& setting)
        : stream_(stream), setting_(setting), eye_(setting.view.camera.eye) {}

    Sightings run() && {
        std::vector<streaming::WorldStream::DrawnTile> tiles = stream_.drawnTiles();
        std::ranges::sort(tiles, {}, &streaming::WorldStream::DrawnTile::key);
        for (const auto& [key, tile] : tiles) {
            if (tile != nullptr && tile->as<TileAsset>() != nullptr) addTile(*tile);
        }
        if (const auto [record, building] = stream_.mapBuilding(); building != nullptr) {
            addBuilding({building, Layer::Buildings, record->file, record->uniqueId,
                         world::placementOf(*record, world::Origin::MapCentre)});
        }
        if (setting_.shows(Layer::Entities)) {
            for (const Entity& entity : setting_.scene.entities) addEntity(entity);
        }
        if (setting_.shows(Layer::Skybox)) {
            for (const Skybox& skybox : setting_.sky.skyboxes) addSkybox(skybox);
        }
        sortNearestFirst(found_.buildings);
        sortNearestFirst(found_.models);
        return std::move(found_);
    }

private:
    /// An object that several tiles list is the lowest tile's to draw.
    bool listedEarlier(PlacedObjects TileAsset::*kind, UniqueId id) const {
        return std::ranges::any_of(earlierTiles_, [&](const TileAsset* tile) { return (tile->*kind).lists(id); });
    }

    void addTile(const Resident& tile) {
        const TileAsset& asset = *tile.as<TileAsset>();
        const std::vector<const world::Model*> models = modelsNeededBy(tile);
        for (const PlacedObject& doodad : asset.doodads.all()) {
            const world::Model* model = models[doodad.need];
            const std::optional<float> yards =
                model != nullptr ? doodadDistance(*model, doodad.placement) : std::nullopt;
            if (!yards || listedEarlier(&TileAsset::doodads, doodad.uniqueId)) continue;
            addDoodad({tile.needs[doodad.need], Layer::Doodads, doodad.file, doodad.uniqueId, doodad.placement, *yards},
                      *model);
        }
        for (const PlacedObject& building : asset.buildings.all()) {
            if (listedEarlier(&TileAsset::buildings, building.uniqueId)) continue;
            addBuilding(
                {tile.needs[building.need], Layer::Buildings, building.file, building.uniqueId, building.placement});
        }
        earlierTiles_.push_back(&asset);
    }

    /// From the eye to a model's middle, if it is in the picture and that is within `limitYards`.
    std::optional<float> distanceIfSeen(const world::Model& model, const Placement& at, double limitYards) const {
        const glm::dquat turn(at.rotation.w, at.rotation.x, at.rotation.y, at.rotation.z);
        const glm::dvec3 middle = (at.position - eye_) + turn * model.bounds.centre() * at.scale;
        const double yards = glm::length(middle), reach = model.reachYards * at.scale;
        const bool seen = at.scale > 0 && yards <= limitYards &&
                          yards - reach <= setting_.scene.quality.viewDistance.value &&
                          setting_.view.sees(EyeSphere{middle, float(reach)});
        return seen ? std::optional(float(yards)) : std::nullopt;
    }

    std::optional<float> doodadDistance(const world::Model& model, const Placement& at) const {
        const glm::dvec3 size = model.bounds.size() * at.scale;
        const double share = std::max({size.x, size.y, size.z}) / kStandardDoodadYards;
        return distanceIfSeen(model, at, setting_.scene.quality.doodadDistance.value * share);
    }

    ModelSighting modelSighting(const Sighting& sighting, const world::Model& model) const {
        const double nowMs = setting_.sky.gameTime.value * 1000;
        return {sighting,
                &model,
                {.sceneFromModel = world::worldFromModel(sighting.placement, eye_),
                 .sceneFromView = glm::transpose(glm::mat3(setting_.view.viewFromWorld)),
                 .time = {nowMs, nowMs},
                 .seed = world::seedOf(model.name, sighting.placement.position)}};
    }

    ModelSighting& addDoodad(const Sighting& sighting, const world::Model& model) {
        ModelSighting& added = found_.models.emplace_back(modelSighting(sighting, model));
        added.stance.time = world::doodadTime(model.motion, setting_.sky.gameTime, added.stance.seed);
        return added;
    }

    void addBuilding(Sighting sighting) {
        const auto* asset = sighting.resident->as<streaming::BuildingAsset>();
        if (asset == nullptr || asset->building.bounds.empty()) return;
        const world::Building& building = asset->building;
        const glm::dmat4 matrix = world::worldFromModel(sighting.placement, eye_);
        const world::Box bounds = building.bounds.transformed(matrix);
        sighting.distanceYards = float(bounds.distanceTo({0, 0, 0}));
        if (sighting.distanceYards > setting_.scene.quality.viewDistance.value) return;

        // Its doodads may stand out beyond its walls, so they are looked for even when it is out of the picture.
        BuildingSighting found{
            sighting, asset, matrix,
            world::groupsInSight(building, glm::inverse(matrix)[3], glm::dmat4(setting_.view.clipFromWorld) * matrix)};
        addFurnishings(found);
        if (setting_.view.sees(EyeBox{bounds.min, bounds.max})) found_.buildings.push_back(std::move(found));
    }

    void addFurnishings(const BuildingSighting& owner) {
        const world::Building& building = owner.asset->building;
        const std::vector<const world::Model*> models = modelsNeededBy(*owner.resident);
        for (const auto& [index, need] : owner.asset->furnishings) {
            const world::BuildingDoodad& doodad = building.doodads[index];
            const auto inSight = [&](std::uint16_t group) { return bool(owner.groupsInSight[group]); };
            if (models[need] == nullptr || std::ranges::none_of(doodad.groups, inSight)) continue;
            const Placement placement = world::placementOf(doodad, owner.placement);
            const std::optional<float> yards = doodadDistance(*models[need], placement);
            if (!yards) continue;
            ModelSighting& added =
                addDoodad({owner.resident->needs[need], Layer::Doodads, building.doodadModels[doodad.model].spelling(),
                           owner.uniqueId, placement, *yards},
                          *models[need]);
            if (!doodad.outdoors) added.room = world::roomLightOf(doodad);
        }
    }

    /// The resident and its model, or nulls if it has not arrived or is absent.
    std::pair<const Resident*, const world::Model*> findModel(const streaming::ModelKey& key) const {
        const Resident* resident = stream_.scheduler().find(key);
        const ModelAsset* asset = resident != nullptr ? resident->as<ModelAsset>() : nullptr;
        return {resident, asset != nullptr ? &asset->model : nullptr};
    }

    void addEntity(const Entity& entity) {
        if (entity.activeHours && !entity.activeHours->contains(setting_.sky.hour)) return;
        const auto [resident, model] = findModel(streaming::modelKey(entity));
        if (model == nullptr) return;
        const Placement placement = world::placementOf(entity);
        const std::optional<float> yards = distanceIfSeen(*model, placement, std::numeric_limits<double>::infinity());
        if (!yards) return;
        const std::string_view file = entity.isMarker() ? model->name.spelling() : entity.model;
        found_.models.push_back(modelSighting({resident, Layer::Entities, file, {}, placement, *yards}, *model));
    }

    void addSkybox(const Skybox& skybox) {
        const auto [resident, model] = findModel(streaming::modelKey(skybox));
        if (model == nullptr || !(skybox.weight > 0)) return;
        ModelSighting& added =
            found_.skyboxes.emplace_back(modelSighting({resident, Layer::Skybox, skybox.model}, *model));
        added.stance.sceneFromModel = setting_.sky.worldFromSky;
        added.opacity = std::min(skybox.weight, 1.F);
        if (skybox.timing == SkyboxTiming::TimeOfDay) {
            added.stance.time.sequenceMs = setting_.sky.hour / Hour{24} * model->motion.sequence.durationMs;
        }
    }

    const streaming::WorldStream& stream_;
    const Setting& setting_;
    WorldPoint eye_;
    std::vector<const TileAsset*> earlierTiles_;
    Sightings found_;
};

}  // namespace

DrawnObject Sighting::describe() const {
    const auto& asset = *resident->as<streaming::MeshAsset>();
    DrawnObject object{.layer = layer, .asset = {std::string(file), asset.version.content}, .uniqueId = uniqueId};
    if (layer != Layer::Skybox) object.placement = placement;
    for (const Resident* texture : std::span(resident->needs).first(asset.textureCount)) {
        const AssetVersion& version = texture->asset->version;
        if (!version.name.empty() && std::ranges::count(object.textures, version.name, &AssetVersion::name) == 0) {
            object.textures.push_back(version);
        }
    }
    return object;
}

Sightings findObjects(const streaming::WorldStream& stream, const Setting& setting) {
    return Lookout(stream, setting).run();
}

}  // namespace skyproof::frame
