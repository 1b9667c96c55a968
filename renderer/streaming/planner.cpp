#include "streaming/planner.hpp"

#include <algorithm>

#include <glm/geometric.hpp>

#include "world/coordinates.hpp"

namespace skyproof::streaming {

namespace {

/// The distance, in tiles, from a point on the tile grid to the nearest point of a tile.
double distanceToTile(glm::dvec2 point, TileKey tile) {
    const glm::dvec2 corner(tile.x, tile.y);
    return glm::distance(point, glm::clamp(point, corner, corner + 1.0));
}

glm::dvec3 leadOf(const Focus& focus, const Policy& policy) {
    const glm::dvec3 lead = glm::dvec3(focus.velocity.x, focus.velocity.y, 0) * policy.lookAheadSeconds;
    const double length = glm::length(lead);
    return length > policy.mostLookAhead.value ? lead * (policy.mostLookAhead.value / length) : lead;
}

}  // namespace

Plan planTiles(const formats::Wdt& map, const Focus& focus, const Policy& policy) {
    const glm::dvec2 here = world::gridOf(focus.position),
                     ahead = world::gridOf(focus.position + leadOf(focus, policy));
    const double drawRadius = policy.drawRadius.value / world::kTileYards;
    const double keepRadius = drawRadius + policy.keepMargin.value / world::kTileYards;
    const auto onMap = [](glm::dvec2 point) { return glm::ivec2(glm::clamp(point, 0.0, formats::kMapTiles - 1.0)); };
    const glm::ivec2 first = onMap(glm::min(here, ahead) - keepRadius - 1.0),
                     last = onMap(glm::max(here, ahead) + keepRadius);

    std::vector<std::pair<double, TileKey>> nearby;
    for (int y = first.y; y <= last.y; ++y) {
        for (int x = first.x; x <= last.x; ++x) {
            if (map.has({x, y})) nearby.emplace_back(distanceToTile(here, {x, y}), TileKey{x, y});
        }
    }
    std::ranges::sort(nearby);

    Plan plan;
    for (const auto& [distance, tile] : nearby) {
        if (distance <= drawRadius) {
            plan.drawn.push_back(tile);
        } else if (distanceToTile(ahead, tile) <= drawRadius) {
            plan.prefetched.push_back(tile);
        } else if (distance <= keepRadius) {
            plan.kept.push_back(tile);
        }
    }
    return plan;
}

std::size_t mostTilesHeld(const Policy& policy) {
    // The area of a tile grown by the keeping radius.
    const double radius = (policy.drawRadius + policy.keepMargin).value / world::kTileYards;
    return std::min(std::size_t(std::ceil(1 + 4 * radius + std::numbers::pi * radius * radius)), formats::kTilesPerMap);
}

}  // namespace skyproof::streaming
