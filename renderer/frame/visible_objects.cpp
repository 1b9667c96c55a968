#include "frame/visible_objects.hpp"

#include <algorithm>
#include <tuple>

#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>

#include "store/placement_walk.hpp"
#include "world/interior.hpp"

namespace skyproof::frame {

namespace {

using store::ModelAsset;
using streaming::Resident;

template <typename Kind>
void sortNearestFirst(std::vector<Kind>& objects) {
    std::ranges::stable_sort(objects, {}, [](const VisibleObject& each) {
        const Placement& at = each.placement;
        return std::tie(each.distanceYards, at.position, at.scale, at.rotation.x, at.rotation.y, at.rotation.z,
                        each.file);
    });
}

class VisibilityWalk {
public:
    using Handle = const Resident*;
    using Placed = store::Placed<Handle>;

    VisibilityWalk(const streaming::WorldStream& stream, const FrameInputs& inputs, std::span<const View> views)
        : stream_(stream),
          inputs_(inputs),
          views_(views),
          eye_(inputs.camera.eye),
          placeholder_(inputs.scene.placeholders ? find(store::ModelKey{.builtIn = store::BuiltInModel::Placeholder})
                                                 : nullptr) {}

    VisibleObjects run() && {
        std::vector<streaming::WorldStream::DrawnTile> drawn = stream_.drawnTiles();
        std::ranges::sort(drawn, {}, &streaming::WorldStream::DrawnTile::key);
        std::vector<Handle> tiles;
        for (const auto& [key, tile] : drawn) {
            if (tile != nullptr) tiles.push_back(tile);
        }
        store::walkScene(inputs_.scene, stream_.wdt(), tiles, inputs_.sky.hour, *this);
        if (inputs_.shows(Layer::Skybox)) {
            for (const Skybox& skybox : inputs_.sky.skyboxes) addSkybox(skybox);
        }
        sortNearestFirst(found_.buildings);
        sortNearestFirst(found_.models);
        return std::move(found_);
    }

    // These five make it a store::PlacementVisitor.

    Handle find(const store::AssetKey& key) const { return stream_.scheduler().find(key); }
    static Handle need(Handle owner, std::size_t index) { return owner->needs[index]; }
    bool mayMatter(const Placed& placed) const { return ifVisible(placed).has_value(); }

    VisibleModel* addModel(const Placed& placed) {
        const std::optional<VisibleObject> object = ifVisible(placed);
        if (!object) return nullptr;
        VisibleModel& added = found_.models.emplace_back(visibleModel(*object));
        if (placed.layer == Layer::Doodads) {
            added.instance.time = world::doodadTime(added.model->motion, inputs_.sky.gameTime, added.instance.seed);
        }
        return &added;
    }

    void addBuilding(const Placed& placed, const world::Box& storedBounds) {
        const auto* asset = placed.handle->as<store::BuildingAsset>();
        if (asset == nullptr || asset->building.bounds.empty()) {
            if (placeholder_ != nullptr) addBuildingPlaceholder(placed, storedBounds);
            return;
        }
        const world::Building& building = asset->building;
        const glm::dmat4 matrix = world::worldFromModel(placed.placement, eye_);
        const world::Box bounds = building.bounds.transformed(matrix);
        const auto yards = float(bounds.distanceTo({0, 0, 0}));
        if (yards > inputs_.viewDistance().value) return;

        VisibleBuilding found{{placed.handle, placed.layer, placed.file, placed.uniqueId, placed.placement, yards},
                              asset,
                              matrix,
                              groupVisibility(building, matrix)};
        // Its doodads may stand out beyond its walls, so they are looked for even when it is out of the picture.
        store::walkBuildingDoodads(
            placed, *this, [&](const Placed& interiorDoodad, const world::BuildingDoodad& doodad) {
                Visibility visibility = Visibility::Hidden;
                for (const std::uint16_t group : doodad.groups) visibility = std::max(visibility, found.groups[group]);
                VisibleModel* added = visibility != Visibility::Hidden ? addModel(interiorDoodad) : nullptr;
                if (added == nullptr) return;
                added->visibility = visibility;
                if (!doodad.outdoors) added->room = world::roomLightOf(doodad);
            });
        if (anyViewSees(EyeBox{bounds.min, bounds.max})) found_.buildings.push_back(std::move(found));
    }

private:
    bool anyViewSees(const auto& bounds) const {
        return std::ranges::any_of(views_, [&](const View& view) { return view.sees(bounds); });
    }

    std::vector<Visibility> groupVisibility(const world::Building& building,
                                            const glm::dmat4& relativeFromBuilding) const {
        const bool allFromEye = std::ranges::all_of(views_, &View::isFromEye);
        std::vector groups(building.groups.size(), allFromEye ? Visibility::Hidden : Visibility::HiddenFromEye);
        for (const View& view : views_) {
            if (!view.isFromEye) continue;
            const std::vector<bool> inSight =
                world::groupsInSight(building, glm::inverse(relativeFromBuilding)[3],
                                     glm::dmat4(view.clipFromRelative) * relativeFromBuilding);
            for (std::size_t group = 0; group < groups.size(); ++group) {
                if (inSight[group]) groups[group] = Visibility::Visible;
            }
        }
        return groups;
    }

    /// The distance from the eye to a model's centre, or none if it is over `limitYards` or no view sees the model.
    std::optional<float> distanceIfSeen(const world::Model& model, const Placement& at, double limitYards) const {
        const glm::dquat turn(at.rotation.w, at.rotation.x, at.rotation.y, at.rotation.z);
        const glm::dvec3 middle = (at.position - eye_) + turn * model.bounds.centre() * at.scale;
        const double yards = glm::length(middle), reach = model.reachYards * at.scale;
        const bool seen = at.scale > 0 && yards <= limitYards && yards - reach <= inputs_.viewDistance().value &&
                          anyViewSees(EyeSphere{middle, float(reach)});
        return seen ? std::optional(float(yards)) : std::nullopt;
    }

    /// A placed model, or the placeholder that stands for it, if it is in the picture and near enough to be drawn.
    std::optional<VisibleObject> ifVisible(const Placed& placed) const {
        const auto* asset = placed.handle->as<ModelAsset>();
        const bool standsIn = placeholder_ != nullptr && (asset == nullptr || asset->model.lacksSkin);
        if (standsIn) asset = placeholder_->as<ModelAsset>();
        if (asset == nullptr) return {};

        double limitYards = std::numeric_limits<double>::infinity();
        if (placed.layer == Layer::Doodads) {
            // A placeholder does not know the size of what it stands for, and is drawn as far as a 10-yard doodad.
            limitYards = inputs_.doodadRange(standsIn ? Yards{10} : asset->size * placed.placement.scale).value;
        }
        const std::optional<float> yards = distanceIfSeen(asset->model, placed.placement, limitYards);
        if (!yards) return {};
        const std::string_view file =
            placed.file.empty() ? std::string_view(asset->model.name.spelling()) : placed.file;
        return VisibleObject{standsIn ? placeholder_ : placed.handle,
                             placed.layer,
                             file,
                             placed.uniqueId,
                             placed.placement,
                             *yards,
                             placed.entity};
    }

    VisibleModel visibleModel(const VisibleObject& object) const {
        const world::Model& model = object.resident->as<ModelAsset>()->model;
        const double nowMs = inputs_.sky.gameTime.value * 1000;
        const glm::mat4 relativeFromModel = world::worldFromModel(object.placement, eye_);
        return {object,
                &model,
                {.sceneFromModel = relativeFromModel,
                 .sceneFromView = glm::transpose(inputs_.viewFromRelative()),
                 .time = {nowMs, nowMs},
                 .seed = world::seedOf(model.name, object.placement.position)},
                {relativeFromModel * glm::vec4(model.bounds.centre(), 1),
                 model.reachYards * float(object.placement.scale)}};
    }

    /// The placeholder, stretched over the bounds that the building's record stores, but never shrunk.
    void addBuildingPlaceholder(const Placed& placed, const world::Box& storedBounds) {
        const world::Box& cube = placeholder_->as<ModelAsset>()->model.bounds;
        const glm::dvec3 size = glm::max(storedBounds.size(), cube.size());
        const glm::dvec3 centre = storedBounds.centre() - world::vectorOf(eye_);
        const EyeBox box{centre - size / 2.0, centre + size / 2.0};
        if (!anyViewSees(box) || box.distance() > inputs_.viewDistance().value) return;

        VisibleModel& added = found_.models.emplace_back(
            visibleModel({placeholder_, placed.layer, placed.file, placed.uniqueId, placed.placement, box.distance()}));
        added.instance.sceneFromModel =
            glm::translate(glm::scale(glm::translate(glm::dmat4(1), centre), size / cube.size()), -cube.centre());
        added.bounds = box.sphere();
    }

    void addSkybox(const Skybox& skybox) {
        const Resident* resident = find(store::modelKey(skybox));
        if (resident == nullptr || resident->as<ModelAsset>() == nullptr || !(skybox.weight > 0)) return;
        VisibleModel& added = found_.skyboxes.emplace_back(visibleModel({resident, Layer::Skybox, skybox.model}));
        added.instance.sceneFromModel = inputs_.sky.worldFromSky;
        added.opacity = std::min(skybox.weight, 1.F);
        if (skybox.timing == SkyboxTiming::TimeOfDay) {
            added.instance.time.sequenceMs = inputs_.sky.hour / Hour{24} * added.model->motion.sequence.durationMs;
        }
    }

    const streaming::WorldStream& stream_;
    const FrameInputs& inputs_;
    std::span<const View> views_;
    WorldPoint eye_;
    const Resident* placeholder_;  // Null unless the scene asks for placeholders.
    VisibleObjects found_;
};

}  // namespace

DrawnObject VisibleObject::describe() const {
    const auto& asset = *resident->as<store::MeshAsset>();
    DrawnObject object{.layer = layer,
                       .asset = {std::string(file), asset.version.content, asset.version.decoded},
                       .uniqueId = uniqueId,
                       .program = "objects",
                       .entity = entity,
                       .size = asset.size};
    if (layer != Layer::Skybox) object.placement = placement;
    for (const Resident* texture : std::span(resident->needs).first(asset.textureCount)) {
        const AssetVersion& version = texture->asset->version;
        if (!version.name.empty() && std::ranges::count(object.textures, version.name, &AssetVersion::name) == 0) {
            object.textures.push_back(version);
        }
    }
    return object;
}

VisibleObjects findVisibleObjects(const streaming::WorldStream& stream, const FrameInputs& inputs,
                                  std::span<const View> views) {
    return VisibilityWalk(stream, inputs, views).run();
}

}  // namespace skyproof::frame
