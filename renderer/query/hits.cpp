// What holds a point, and what a ray meets.
#include <algorithm>
#include <tuple>

#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include <skyproof/error.hpp>

#include "query/state.hpp"
#include "world/ground.hpp"
#include "world/interior.hpp"
#include "world/map_files.hpp"

namespace skyproof {
namespace {

using world::Ray;

Ray inModelSpace(const Ray& ray, const Placement& placement) {
    return ray.transformed(glm::inverse(world::worldFromModel(placement)));
}

void traceBatch(Ray& ray, const world::ObjectMesh& mesh, const world::Batch& batch) {
    // A glow hides nothing.
    if (batch.material.blend == world::Blend::Add || batch.material.blend == world::Blend::AddIgnoringAlpha) return;
    for (std::uint32_t i = 0; i + 2 < batch.indexCount; i += 3) {
        const auto [a, b, c] = mesh.triangle(batch.firstIndex + i, batch.baseVertex);
        ray.trace(a, b, c);
    }
}

void traceObject(Ray& ray, const world::Model& model) {
    for (const world::Batch& batch : model.batches) traceBatch(ray, model.mesh, batch);
}

void traceObject(Ray& ray, const world::Building& building) {
    for (const world::BuildingGroup& group : building.groups) {
        for (const world::BuildingBatch& batch : group.batches) {
            if (ray.reaches(batch.bounds)) traceBatch(ray, building.mesh, batch);
        }
    }
}

/// Goes through a scene along a ray. A ray of no reach is a point, for which an object's bounds are enough.
template <typename State>
class HitSearch {
public:
    HitSearch(State& state, const Scene& scene, const Ray& ray) : state_(state), scene_(scene), ray_(ray) {}

    std::vector<Hit> run() && {
        if (const std::shared_ptr wdt = state_.wdt(scene_.map); wdt && wdt->building) {
            addBuilding(*wdt->building, world::Origin::MapCentre);
        }
        if (shows(Layer::Terrain) || shows(Layer::Liquids) || shows(Layer::Doodads) || shows(Layer::Buildings)) {
            for (const TileKey key : world::tilesAlong(ray_)) addTile(key);
        }
        for (const Entity& entity : scene_.entities) {
            if (entity.isMarker()) continue;
            addModel(Layer::Entities, world::modelName(entity.model), std::nullopt, world::placementOf(entity));
        }
        std::ranges::sort(hits_, {}, [](const Hit& h) { return std::tie(h.distance, h.layer, h.uniqueId, h.asset); });
        return std::move(hits_);
    }

private:
    bool shows(Layer layer) const { return !scene_.hidden.contains(layer); }
    bool isPoint() const { return ray_.reach == 0; }
    /// Every tile that an object overlaps lists it.
    bool isNew(Layer layer, UniqueId id) { return listed_.emplace(layer, id).second; }

    /// `trace` is given a copy of the ray to cut short.
    template <typename Trace>
    void addSurface(Hit hit, Ray ray, Trace trace) {
        if (isPoint() || !shows(hit.layer)) return;
        trace(ray);
        hit.distance = Yards{ray.reach};
        if (ray.met) hits_.push_back(std::move(hit));
    }

    template <typename Object>
    void addObject(const Hit& hit, const Object& object, const Ray& local) {
        if (isPoint()) {
            if (object.bounds.contains(local.from)) hits_.push_back(hit);
        } else if (local.reaches(object.bounds)) {
            addSurface(hit, local, [&](Ray& ray) { traceObject(ray, object); });
        }
    }

    void addTile(TileKey key) {
        const std::shared_ptr tile = state_.tile(scene_.map, key);
        if (!tile) return;
        const std::string name = world::adtName(scene_.map, key).spelling();
        const Ray local = inModelSpace(ray_, {world::tileCorner(key)});
        addSurface({Layer::Terrain, name}, local, [&](Ray& ray) { world::traceGround(ray, *tile); });
        addSurface({Layer::Liquids, name}, local, [&](Ray& ray) { world::traceLiquids(ray, *tile); });
        for (const formats::DoodadRecord& doodad : tile->doodads) {
            if (!isNew(Layer::Doodads, doodad.uniqueId)) continue;
            addModel(Layer::Doodads, world::modelName(doodad.file), doodad.uniqueId, world::placementOf(doodad));
        }
        for (const formats::BuildingRecord& building : tile->buildings) addBuilding(building, world::Origin::MapCorner);
    }

    void addModel(Layer layer, const assets::AssetName& name, std::optional<UniqueId> id, const Placement& placement) {
        const std::shared_ptr model = shows(layer) ? state_.model(name) : nullptr;
        if (model) addObject({layer, name.spelling(), id}, *model, inModelSpace(ray_, placement));
    }

    void addBuilding(const formats::BuildingRecord& record, world::Origin origin) {
        if (!shows(Layer::Buildings) || !isNew(Layer::Buildings, record.uniqueId)) return;
        const std::shared_ptr building = state_.building(assets::AssetName(record.file));
        const Placement placement = world::placementOf(record, origin);
        const Ray local = inModelSpace(ray_, placement);
        if (!building || !local.reaches(building->bounds)) return;

        addObject({Layer::Buildings, record.file, record.uniqueId}, *building, local);
        addSurface({Layer::Liquids, record.file, record.uniqueId}, local, [&](Ray& ray) {
            for (const world::BuildingGroup& group : building->groups) traceLiquid(ray, group);
        });
        for (const std::uint32_t index : building->doodadsShown(record.doodadSet)) {
            const world::BuildingDoodad& doodad = building->doodads[index];
            addModel(Layer::Doodads, building->doodadModels[doodad.model], record.uniqueId,
                     world::placementOf(doodad, placement));
        }
    }

    State& state_;
    const Scene& scene_;
    Ray ray_;
    std::set<std::pair<Layer, UniqueId>> listed_;
    std::vector<Hit> hits_;
};

}  // namespace

std::vector<Hit> World::objectsHolding(const Scene& scene, const WorldPoint& point) const {
    return HitSearch(*state_, scene, {.from = world::vectorOf(point)}).run();
}

std::vector<Hit> World::castRay(const Scene& scene, const WorldPoint& from, const glm::dvec3& direction) const {
    const double length = glm::length(direction);
    if (!std::isnormal(length)) throw InputError("a ray's direction must be finite, and of some length");
    if (!(scene.quality.viewDistance > Yards{0})) return {};
    return HitSearch(*state_, scene, {world::vectorOf(from), direction / length, scene.quality.viewDistance.value})
        .run();
}

}  // namespace skyproof
