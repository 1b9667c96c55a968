// What holds a point, and what a ray meets.
#include <algorithm>
#include <tuple>

#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include <skyproof/error.hpp>

#include "query/figures.hpp"
#include "query/state.hpp"
#include "store/placement_walk.hpp"
#include "world/ground.hpp"
#include "world/interior.hpp"

namespace skyproof {
namespace {

using world::Ray;

Ray inModelSpace(const Ray& ray, const Placement& placement) {
    return ray.transformed(glm::inverse(world::worldFromModel(placement)));
}

void traceBatch(Ray& ray, const world::ObjectMesh& mesh, const world::Batch& batch) {
    // Additive batches occlude nothing.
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

/// Finds what a ray hits in a scene. A ray of zero reach is a point query, which tests only objects' bounds.
class HitSearch {
public:
    using Handle = const store::Asset*;
    using Placed = store::Placed<Handle>;

    HitSearch(query::Lookup lookup, const Scene& scene, const Ray& ray)
        : lookup_(std::move(lookup)), scene_(scene), ray_(ray) {}

    std::vector<Hit> run(std::optional<Hour> hour) && {
        std::vector<TileKey> keys = world::tilesAlong(ray_);
        std::ranges::sort(keys);
        std::vector<Handle> tiles;
        for (const TileKey key : keys) {
            const store::TileAsset* tile = lookup_.tile(scene_.map, key, store::partsShownBy(scene_));
            if (tile == nullptr) continue;
            addGround(*tile);
            tiles.push_back(tile);
        }
        store::walkScene(scene_, query::figuresOf(lookup_, scene_), lookup_.wdt(scene_.map), tiles, hour, *this);

        std::ranges::sort(hits_, {}, [](const Hit& h) { return std::tie(h.distance, h.layer, h.uniqueId, h.asset); });
        return std::move(hits_);
    }

    // The PlacementVisitor interface.

    Handle find(const store::AssetKey& key) { return lookup_.asset(key); }
    Handle need(Handle owner, std::size_t index) { return find(owner->needs[index]); }

    /// Whether the ray comes near the sphere around a model.
    bool mayMatter(const Placed& placed) const {
        const auto* asset = placed.handle->as<store::ModelAsset>();
        if (asset == nullptr || asset->model.bounds.empty()) return false;
        const world::Box& bounds = asset->model.bounds;
        const double radius =
            glm::length(glm::max(glm::abs(bounds.min), glm::abs(bounds.max))) * placed.placement.scale;
        const glm::dvec3 centre = world::vectorOf(placed.placement.position);
        return ray_.reaches({centre - radius, centre + radius});
    }

    void addModel(const Placed& placed) {
        if (placed.file.empty() || !mayMatter(placed)) return;  // A marker has no file, and is never hit.
        addObject({placed.layer, world::modelName(placed.file).spelling(), placed.uniqueId},
                  placed.handle->as<store::ModelAsset>()->model, inModelSpace(ray_, placed.placement));
    }

    void addBuilding(const Placed& placed, const world::Box& /*storedBounds*/) {
        const auto* asset = placed.handle->as<store::BuildingAsset>();
        const Ray local = inModelSpace(ray_, placed.placement);
        if (asset == nullptr || !local.reaches(asset->building.bounds)) return;

        const std::string file(placed.file);
        addObject({placed.layer, file, placed.uniqueId}, asset->building, local);
        addSurface({Layer::Liquids, file, placed.uniqueId}, local, [&](Ray& ray) {
            for (const world::BuildingGroup& group : asset->building.groups) traceLiquid(ray, group);
        });
        store::walkBuildingDoodads(placed, *this,
                                   [&](const Placed& doodad, const auto& /*record*/) { addModel(doodad); });
    }

private:
    bool isPoint() const { return ray_.reach == 0; }

    /// Records a hit if `trace`, which shortens a copy of the ray, meets a surface.
    template <typename Trace>
    void addSurface(Hit hit, Ray ray, Trace trace) {
        if (isPoint() || scene_.hidden.contains(hit.layer)) return;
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

    void addGround(const store::TileAsset& tile) {
        const Ray local = inModelSpace(ray_, {world::tileCorner(tile.tile)});
        addSurface({Layer::Terrain, tile.version.name}, local,
                   [&](Ray& ray) { world::traceGround(ray, tile.outline); });
        addSurface({Layer::Liquids, tile.version.name}, local,
                   [&](Ray& ray) { world::traceLiquids(ray, tile.outline); });
    }

    query::Lookup lookup_;
    const Scene& scene_;
    Ray ray_;
    std::vector<Hit> hits_;
};

}  // namespace

std::vector<Hit> World::objectsHolding(const Scene& scene, const WorldPoint& point, std::optional<Hour> hour) const {
    return HitSearch(state_->lookup(scene.allowsDamage), scene, {.from = world::vectorOf(point)}).run(hour);
}

std::vector<Hit> World::castRay(const Scene& scene, const WorldPoint& from, const glm::dvec3& direction,
                                std::optional<Hour> hour) const {
    const double length = glm::length(direction);
    if (!std::isnormal(length)) throw InputError("a ray's direction must be finite, and of some length");
    if (!(scene.quality.viewDistance > Yards{0})) return {};
    const Ray ray{world::vectorOf(from), direction / length, scene.quality.viewDistance.value};
    return HitSearch(state_->lookup(scene.allowsDamage), scene, ray).run(hour);
}

}  // namespace skyproof
