#include "frame/surroundings.hpp"

#include "world/coordinates.hpp"

namespace skyproof::frame {
namespace {

/// A point's row and column within its tile, in chunks.
glm::dvec2 chunksIntoTile(const WorldPoint& point, TileKey tile) {
    const glm::dvec2 yards = world::vectorOf(world::tileCorner(tile)) - world::vectorOf(point);
    return glm::clamp(yards / world::kChunkYards, 0.0, formats::kTileChunks - 1e-6);
}

}  // namespace

const store::TileAsset* Surroundings::tileAt(const WorldPoint& point) const {
    const auto found = tiles_.find(world::tileOf(point));
    return found != tiles_.end() ? found->second : nullptr;
}

bool Surroundings::isInBakedShadow(const WorldPoint& point) const {
    const store::TileAsset* tile = tileAt(point);
    if (tile == nullptr || !tile->ground) return false;
    const glm::dvec2 place = chunksIntoTile(point, tile->tile);
    return tile->ground->mesh.isShadowed(place.x, place.y);
}

float Surroundings::ambientGain(const WorldPoint& point) const {
    constexpr std::size_t kAmbientField = 34;
    const store::TileAsset* tile = tileAt(point);
    if (tile == nullptr || tile->outline.chunks.empty() || areaTable_ == nullptr) return 1;
    const glm::ivec2 place = chunksIntoTile(point, tile->tile);
    const formats::DbcRow* area = areaTable_->table->find(tile->outline.chunk(place.x, place.y).areaId);
    return area != nullptr ? 1 + 2 * area->finiteAt(kAmbientField) : 1;
}

std::optional<world::RoomLight> Surroundings::roomLight(const WorldPoint& feet) const {
    constexpr double kKneeYards = 0.5;  // The feet themselves may be a little under the floor.
    for (const auto& [building, placement] : buildings_) {
        const glm::vec3 knees = glm::inverse(world::worldFromModel(placement, feet)) * glm::dvec4(0, 0, kKneeYards, 1);
        if (!building->bounds.contains(knees)) continue;
        if (const std::optional light = world::floorLightAt(*building, knees)) return light;
    }
    return {};
}

}  // namespace skyproof::frame
