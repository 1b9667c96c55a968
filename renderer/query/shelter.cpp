// The room and the pool of a building that a point is in.
#include <limits>

#include <glm/matrix.hpp>

#include "query/state.hpp"
#include "world/interior.hpp"

namespace skyproof {
namespace {

/// How far a point is under a group's liquid.
std::optional<Yards> depthUnder(const world::BuildingGroup& group, const glm::dvec3& point) {
    world::Ray upward{point, {0, 0, 1}, std::numeric_limits<double>::infinity()};
    traceLiquid(upward, group);
    return upward.met ? std::optional(Yards{upward.reach}) : std::nullopt;
}

}  // namespace

query::Shelter World::State::shelterAt(const Scene& scene, const WorldPoint& point) {
    query::Shelter shelter;
    const std::shared_ptr layout = scene.hidden.contains(Layer::Buildings) ? nullptr : wdt(scene.map);
    if (!layout) return shelter;

    const auto enter = [&](const formats::BuildingRecord& record) {
        const std::shared_ptr found = building(assets::AssetName(record.file));
        if (!found) return;
        const Placement placement = world::placementOf(record, world::originOf(*layout));
        const glm::vec3 local = glm::inverse(world::worldFromModel(placement)) * glm::dvec4(world::vectorOf(point), 1);
        if (!shelter.interior) shelter.interior = world::interiorAt(*found, local);
        const std::optional holder = world::groupHolding(*found, local);
        if (!holder || shelter.liquid) return;
        const world::BuildingGroup& group = found->groups[*holder];
        if (const std::optional depth = depthUnder(group, local))
            shelter.liquid = {liquidType(group.liquid->type), *depth};
    };

    if (layout->building) enter(*layout->building);
    if (const std::shared_ptr adt = tile(scene.map, world::tileOf(point))) {
        for (const formats::BuildingRecord& record : adt->buildings) {
            if (world::boundsOf(record).contains(world::vectorOf(point))) enter(record);
        }
    }
    return shelter;
}

}  // namespace skyproof
