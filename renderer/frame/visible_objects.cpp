#include "frame/visible_objects.hpp"

#include <algorithm>
#include <tuple>

#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>

#include "frame/doodad_classes.hpp"
#include "frame/lamps.hpp"
#include "frame/surroundings.hpp"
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

const store::DbcAsset* areaTableIn(const streaming::WorldStream& stream, const Scene& scene) {
    const Resident* table = scene.entities.empty() ? nullptr : stream.scheduler().find(store::areaTableKey());
    return table != nullptr ? table->as<store::DbcAsset>() : nullptr;
}

/// How far beyond its own reach a model matters to a picture, because it lights or carries something.
double marginOf(const world::Model& model, const store::Placed<const Resident*>& placed, const Look& look) {
    constexpr double kCarriedYards = 10;
    const bool carries = placed.figure != nullptr && !placed.figure->carried.empty();
    const bool lights = look.hasClientWorld() && !model.motion.lights.empty();
    return std::max(lights ? kLampReachYards : 0.0, carries ? kCarriedYards * placed.placement.scale : 0);
}

void play(VisibleModel& object, world::ModelTime time) {
    object.playing = world::playbackAt(*object.model, time, object.instance.seed);
    object.instance.time = object.playing.time;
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
                                                 : nullptr),
          surroundings_(areaTableIn(stream, inputs.scene)) {}

    VisibleObjects run() && {
        std::vector<streaming::WorldStream::DrawnTile> drawn = stream_.drawnTiles();
        std::ranges::sort(drawn, {}, &streaming::WorldStream::DrawnTile::key);
        std::vector<Handle> tiles;
        for (const auto& [key, tile] : drawn) {
            if (tile == nullptr) continue;
            tiles.push_back(tile);
            if (const auto* asset = tile->as<store::TileAsset>()) surroundings_.add(*asset);
        }
        store::walkScene(inputs_.scene, stream_.figures(), stream_.wdt(), tiles, inputs_.sky.hour, *this);
        addStars();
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

    void addModel(const Placed& placed, Visibility visibility = Visibility::Visible,
                  const std::optional<world::RoomLight>& room = {}) {
        const std::optional<VisibleObject> object = ifVisible(placed);
        if (!object) return;
        VisibleModel model = visibleModel(*object);
        model.visibility = visibility;
        model.room = room;
        if (placed.layer == Layer::Doodads) {
            play(model, world::doodadTime(model.model->motion, inputs_.sky.gameTime, model.instance.seed));
        }
        if (inputs_.scene.look.hasClientWorld()) lightByPlace(model);
        found_.models.push_back(model);
        if (placed.figure != nullptr) addCarried(model);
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
        surroundings_.add(building, placed.placement);

        VisibleBuilding found{{placed.handle, placed.layer, placed.file, placed.uniqueId, placed.placement, yards,
                               placed.entity, placed.figure},
                              asset,
                              matrix,
                              groupVisibility(building, matrix)};
        // Its doodads may stand out beyond its walls, so they are looked for even when it is out of the picture.
        store::walkBuildingDoodads(
            placed, *this, [&](const Placed& interiorDoodad, const world::BuildingDoodad& doodad) {
                Visibility visibility = Visibility::Hidden;
                for (const std::uint16_t group : doodad.groups) visibility = std::max(visibility, found.groups[group]);
                // No sunlight enters a room, so what stands in one casts no shadow.
                const bool castsNone = !doodad.outdoors && inputs_.hasCastShadows();
                if (visibility == Visibility::Hidden || (visibility == Visibility::HiddenFromEye && castsNone)) return;
                addModel(interiorDoodad, visibility,
                         doodad.outdoors ? std::nullopt : std::optional(world::roomLightOf(doodad)));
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
    std::optional<float> distanceIfSeen(const world::Model& model, const Placed& placed, double limitYards) const {
        const Placement& at = placed.placement;
        const glm::dquat turn(at.rotation.w, at.rotation.x, at.rotation.y, at.rotation.z);
        const glm::dvec3 middle = (at.position - eye_) + turn * model.bounds.centre() * at.scale;
        const double yards = glm::length(middle),
                     reach = model.reachYards * at.scale + marginOf(model, placed, inputs_.scene.look);
        const bool seen =
            at.scale > 0 && yards <= limitYards && yards - reach <= inputs_.viewDistance().value &&
            std::ranges::any_of(views_, [&](const View& view) {
                return view.purpose != View::Purpose::Glitter && view.sees(EyeSphere{middle, float(reach)});
            });
        return seen ? std::optional(float(yards)) : std::nullopt;
    }

    float opacityByClass(const world::Model& model, const Placement& at) const {
        const world::Box box = model.storedBounds.transformed(world::worldFromModel(at, eye_));
        const glm::dvec3 size = box.size();
        return doodadOpacity({std::max({size.x, size.y, size.z})}, {glm::length(box.centre())}, inputs_.scene.quality);
    }

    /// A placed model, or the placeholder that stands for it, if it is in the picture and near enough to be drawn.
    std::optional<VisibleObject> ifVisible(const Placed& placed) const {
        const auto* asset = placed.handle->as<ModelAsset>();
        const bool standsIn = placeholder_ != nullptr && (asset == nullptr || asset->model.lacksSkin);
        if (standsIn) asset = placeholder_->as<ModelAsset>();
        if (asset == nullptr) return {};

        const bool isDoodad = placed.layer == Layer::Doodads;
        const bool hasClass =
            isDoodad && !standsIn && inputs_.scene.look.hasClientWorld() && !inputs_.camera.orthographicYards;
        double limitYards = std::numeric_limits<double>::infinity();
        if (isDoodad && !hasClass) {
            // A placeholder does not know the size of what it stands for, and is drawn as far as a 10-yard doodad.
            limitYards = inputs_.doodadRange(standsIn ? Yards{10} : asset->size * placed.placement.scale).value;
        }
        const std::optional<float> yards = distanceIfSeen(asset->model, placed, limitYards);
        if (!yards) return {};
        const float opacity = hasClass                   ? opacityByClass(asset->model, placed.placement)
                              : placed.figure != nullptr ? placed.figure->opacity
                                                         : 1;
        if (!(opacity > 0)) return {};
        const std::string_view file =
            placed.file.empty() ? std::string_view(asset->model.name.spelling()) : placed.file;
        return VisibleObject{standsIn ? placeholder_ : placed.handle,
                             placed.layer,
                             file,
                             placed.uniqueId,
                             placed.placement,
                             *yards,
                             placed.entity,
                             placed.figure,
                             opacity};
    }

    VisibleModel visibleModel(const VisibleObject& object) const {
        const world::Model& model = object.resident->as<ModelAsset>()->model;
        const double nowMs = inputs_.sky.gameTime.value * 1000;
        VisibleModel visible{
            object,
            &model,
            {.sceneFromView = relativeFromView_, .seed = world::seedOf(model.name, object.placement.position)}};
        visible.place(world::worldFromModel(object.placement, eye_), object.placement.scale);
        play(visible, {nowMs, nowMs});
        return visible;
    }

    void lightByPlace(VisibleModel& object) const {
        const WorldPoint& origin = object.placement.position;
        if (object.figure != nullptr && object.figure->isCreature) {
            object.room = surroundings_.roomLight(origin);
            object.ambientGain = surroundings_.ambientGain(origin);
            object.hasBlobShadow = inputs_.scene.hasBlobShadows();
        }
        if (inputs_.hasBakedShadows() && surroundings_.isInBakedShadow(origin)) object.directGain = 0.5F;
    }

    /// What an entity carries moves with its bones, and is lit as it is.
    void addCarried(const VisibleModel& carrier) {
        if (carrier.figure->carried.empty()) return;
        const std::vector<glm::mat4> bones = carrier.playing.bones(carrier.instance.viewAxes());
        for (const store::Figure& figure : carrier.figure->carried) {
            const Resident* resident = find(figure.key);
            const auto point = carrier.model->attachments.find(figure.point);
            if (resident == nullptr || resident->as<ModelAsset>() == nullptr ||
                point == carrier.model->attachments.end())
                continue;

            VisibleModel carried = carrier;
            carried.resident = resident;
            carried.model = &resident->as<ModelAsset>()->model;
            carried.file = figure.file;
            carried.figure = &figure;
            carried.opacity *= figure.opacity;
            carried.placement.scale *= figure.scale;
            carried.hasBlobShadow = false;
            const glm::mat4 held =
                glm::translate(carrier.instance.sceneFromModel * bones[point->second.bone], point->second.position);
            carried.place(glm::scale(held, glm::vec3(float(figure.scale))), carried.placement.scale);
            const double nowMs = inputs_.sky.gameTime.value * 1000;
            play(carried, {nowMs, nowMs});
            found_.models.push_back(carried);
            addCarried(carried);
        }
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

    void addStars() {
        const Resident* resident = stream_.stockArt(store::StockArt::Stars);
        if (resident == nullptr || resident->as<ModelAsset>() == nullptr || !inputs_.shows(Layer::Stars) ||
            inputs_.sky.underWater)
            return;
        VisibleModel& added =
            found_.skyboxes.emplace_back(visibleModel({resident, Layer::Stars, resident->asset->version.name}));
        added.instance.sceneFromModel = inputs_.sky.worldFromSky;
        added.opacity = inputs_.sky.stars.intensity;
    }

    void addSkybox(const Skybox& skybox) {
        const Resident* resident = find(store::modelKey(skybox));
        if (resident == nullptr || resident->as<ModelAsset>() == nullptr || !(skybox.weight > 0)) return;
        VisibleModel& added = found_.skyboxes.emplace_back(visibleModel({resident, Layer::Skybox, skybox.model}));
        added.instance.sceneFromModel = inputs_.sky.worldFromSky;
        added.opacity = std::min(skybox.weight, 1.F);
        if (skybox.timing == SkyboxTiming::TimeOfDay) {
            play(added,
                 {inputs_.sky.hour / Hour{24} * added.model->motion.sequence.durationMs, added.instance.time.loopsMs});
        }
    }

    const streaming::WorldStream& stream_;
    const FrameInputs& inputs_;
    std::span<const View> views_;
    WorldPoint eye_;
    const Resident* placeholder_;  // Null unless the scene asks for placeholders.
    Surroundings surroundings_;
    glm::mat3 relativeFromView_ = glm::transpose(inputs_.viewFromRelative());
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
    if (!isInSky()) object.placement = placement;
    if (figure != nullptr) object.sources = figure->tables;
    for (const Resident* texture : std::span(resident->needs).first(asset.textureCount)) {
        const AssetVersion& version = texture->asset->version;
        if (!version.name.empty() && std::ranges::count(object.textures, version.name, &AssetVersion::name) == 0) {
            object.textures.push_back(version);
        }
    }
    return object;
}

void VisibleModel::place(const glm::mat4& relativeFromModel, double scale) {
    instance.sceneFromModel = relativeFromModel;
    bounds = {relativeFromModel * glm::vec4(model->bounds.centre(), 1), model->reachYards * float(scale)};
}

VisibleObjects findVisibleObjects(const streaming::WorldStream& stream, const FrameInputs& inputs,
                                  std::span<const View> views) {
    return VisibilityWalk(stream, inputs, views).run();
}

}  // namespace skyproof::frame
