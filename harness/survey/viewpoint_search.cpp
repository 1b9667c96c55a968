#include "survey/viewpoint_search.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>
#include <ranges>

#include <glm/geometric.hpp>

#include "files/text.hpp"
#include "world/coordinates.hpp"
#include "world/interior.hpp"

namespace skyproof::survey {
namespace {

constexpr int kBearings = 8;
constexpr double kEyeHeightYards = 2.5;
/// Anything nearer than this would fill the picture.
constexpr Yards kLeastClearance{6};
/// The search's range: within the smallest view distance, and within most fogs.
constexpr Quality kSight{.viewDistance{350}};

double toTenths(double value) {
    return files::roundedTo(1, value);
}

WorldPoint toTenths(const WorldPoint& point) {
    return {toTenths(point.x), toTenths(point.y), toTenths(point.z)};
}

Degrees nthBearing(Degrees first, int n) {
    return first + Degrees{360.0 * n / kBearings};
}

/// The scene for ray tests. Damaged files are skipped here; the caller reports them.
Scene sceneForSearch(const Map& map, LayerSet hidden = {}) {
    return {.map = map, .quality = kSight, .hidden = hidden, .allowsDamage = true};
}

/// Asks the world about one map.
struct MapQueries {
    const World& world;
    Scene scene;

    std::optional<Hit> firstHit(const WorldPoint& from, const glm::dvec3& direction) const {
        const std::vector hits = world.castRay(scene, from, direction);
        return hits.empty() ? std::nullopt : std::optional(hits.front());
    }

    bool isUnderLiquid(const WorldPoint& eye) const {
        return std::ranges::count(world.castRay(scene, eye, {0, 0, 1}), Layer::Liquids, &Hit::layer) > 0;
    }

    /// The tiles that show at nine points of the picture, or none if something is right in front of the eye.
    std::optional<std::set<TileKey>> survey(const Camera& camera) const {
        std::set<TileKey> tiles;
        for (const double y : {0.2, 0.5, 0.8}) {
            for (const double x : {0.2, 0.5, 0.8}) {
                const glm::dvec3 ray =
                    glm::normalize(camera.rayThrough({x * camera.size.width, y * camera.size.height}));
                const std::optional hit = firstHit(camera.eye, ray);
                if (hit && hit->distance < kLeastClearance) return std::nullopt;
                if (hit && !hit->uniqueId) tiles.insert(world::tileOf(camera.eye + ray * hit->distance.value));
            }
        }
        return tiles;
    }

    std::optional<Viewpoint> lookAt(const Subject& subject, const glm::dvec3& offset) const {
        const WorldPoint eye = toTenths(subject.centre + offset);
        const std::optional ground = world.groundHeightIn(scene, eye);
        if (!ground || Yards{eye.z} < *ground + Yards{kEyeHeightYards}) return std::nullopt;
        if (!world.objectsHolding(scene, eye).empty() || isUnderLiquid(eye)) return std::nullopt;

        const Pose exact = Pose::facing(subject.centre - eye, Look::client().usualFov());
        const Camera camera{eye, {{toTenths(exact.yaw.value)}, {toTenths(exact.pitch.value)}, exact.fov}};
        const std::optional hit = firstHit(eye, camera.pose.forward());
        if (!hit || hit->distance < Yards{glm::length(offset)} - subject.radius) return std::nullopt;
        std::optional tiles = survey(camera);
        if (!tiles) return std::nullopt;
        return Viewpoint{subject.kind, eye, camera.pose, std::move(*tiles)};
    }

    /// The places straight down from a point that have a floor under them and room above.
    std::vector<WorldPoint> standingPlaces(WorldPoint from, double lowest) const {
        constexpr int kMostSurfaces = 32;
        std::vector<WorldPoint> places;
        for (int i = 0; i < kMostSurfaces && from.z > lowest; ++i) {
            const std::optional hit = firstHit(from, {0, 0, -1});
            const double drop = hit ? hit->distance.value : scene.quality.viewDistance.value;
            from.z -= drop;
            if (hit && drop > kEyeHeightYards + 0.5)
                places.push_back(toTenths(from + glm::dvec3(0, 0, kEyeHeightYards)));
            from.z -= 0.05;
        }
        return places;
    }

    /// The score and pose of the longest level sight line that hits something. The score is higher where the eye is
    /// enclosed, so that a room beats a roof, and lower right beside a wall.
    std::pair<double, Pose> longestLine(const WorldPoint& eye) const {
        std::pair<double, Pose> best;
        Yards nearest = kLeastClearance;
        int walls = firstHit(eye, {0, 0, 1}) ? kBearings : 0;
        for (int n = 0; n < kBearings; ++n) {
            const Pose pose{nthBearing({}, n), {}, Look::client().usualFov()};
            const std::optional hit = firstHit(eye, pose.forward());
            if (!hit) continue;
            ++walls;
            nearest = std::min(nearest, hit->distance);
            if (hit->distance.value > best.first) best = {hit->distance.value, pose};
        }
        return {best.first * walls * walls * nearest.value, best.second};
    }
};

}  // namespace

std::optional<Viewpoint> viewpointOn(const World& world, const Map& map, const Subject& subject, Degrees bearing,
                                     std::optional<TileKey> mustSee) {
    const MapQueries queries{world, sceneForSearch(map)};
    const double distance = std::max(2 * subject.radius.value, 20.0);
    // Shallow pitches come first, as they show the sky and the distance. Steeper ones see over obstacles.
    for (const double pitch : {-12, -22, -40, -75}) {
        for (const bool needsBackdrop : {true, false}) {
            for (int n = 0; n < kBearings; ++n) {
                const glm::dvec3 forward = Pose{nthBearing(bearing, n), {pitch}}.forward();
                const WorldPoint beyond = subject.centre + forward * kSight.viewDistance.value;
                if (world.groundHeightIn(queries.scene, beyond).has_value() != needsBackdrop) continue;
                std::optional viewpoint = queries.lookAt(subject, -forward * distance);
                if (viewpoint && (!mustSee || viewpoint->tilesSeen.contains(*mustSee))) return viewpoint;
            }
        }
    }
    return std::nullopt;
}

std::vector<Viewpoint> viewpointsWithin(const World& world, const Map& map, const world::Box& bounds, int samples) {
    const MapQueries queries{world, sceneForSearch(map, {Layer::Doodads})};
    std::multimap<double, Viewpoint, std::greater<>> ranked;
    for (int row = 0; row < samples; ++row) {
        for (int column = 0; column < samples; ++column) {
            const glm::dvec3 share((row + 0.5) / samples, (column + 0.5) / samples, 1);
            const glm::dvec3 top = bounds.min + bounds.size() * share + glm::dvec3(0, 0, 2 * kEyeHeightYards);
            for (const WorldPoint& eye : queries.standingPlaces(toTenths(world::pointAt(top)), bounds.min.z)) {
                const auto [score, pose] = queries.longestLine(eye);
                if (score > 0) ranked.emplace(score, Viewpoint{SubjectKind::Room, eye, pose});
            }
        }
    }
    std::vector<Viewpoint> viewpoints;
    viewpoints.reserve(ranked.size());
    for (auto& entry : ranked) viewpoints.push_back(std::move(entry.second));
    return viewpoints;
}

std::optional<Viewpoint> viewpointIndoors(const World& world, const Map& map, const world::Building& building,
                                          const Placement& placement) {
    constexpr std::size_t kMostRoomsTried = 3;
    constexpr int kSamples = 5;
    std::multimap<double, const world::BuildingGroup*, std::greater<>> roomsByFloorArea;
    for (const world::BuildingGroup& group : building.groups) {
        if (!group.isOutdoors() && !group.batches.empty())
            roomsByFloorArea.emplace(group.bounds.size().x * group.bounds.size().y, &group);
    }

    const MapQueries queries{world, sceneForSearch(map)};
    const glm::dmat4 worldFromBuilding = world::worldFromModel(placement),
                     buildingFromWorld = glm::inverse(worldFromBuilding);
    const auto isGood = [&](const Viewpoint& view) {
        const std::optional holder =
            world::groupHolding(building, buildingFromWorld * glm::dvec4(world::vectorOf(view.eye), 1));
        if (!holder || building.groups[*holder].isOutdoors() || world.sky(queries.scene, {}, view.eye).underWater)
            return false;
        const std::optional ahead = queries.firstHit(view.eye, view.pose.forward());
        return ahead && ahead->distance >= kLeastClearance &&
               std::ranges::count(world.objectsHolding(queries.scene, view.eye), Layer::Doodads, &Hit::layer) == 0;
    };
    for (const auto& [area, room] : roomsByFloorArea | std::views::take(kMostRoomsTried)) {
        const std::vector candidates =
            viewpointsWithin(world, map, room->bounds.transformed(worldFromBuilding), kSamples);
        if (const auto best = std::ranges::find_if(candidates, isGood); best != candidates.end()) return *best;
    }
    return std::nullopt;
}

}  // namespace skyproof::survey
