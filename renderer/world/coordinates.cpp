#include "world/coordinates.hpp"

#include <cmath>

#include <glm/gtc/quaternion.hpp>

namespace skyproof::world {
namespace {

double yardsToCentre(Origin origin) {
    return origin == Origin::MapCorner ? kHalfMapYards : 0;
}

/// The chunk's column and row on the whole map. The clamp keeps any number within an int.
glm::ivec2 mapChunkOf(const WorldPoint& point) {
    return glm::clamp(glm::floor(gridOf(point) * double(formats::kTileChunks)), -1e9, 1e9);
}

}  // namespace

// Thirds of a yard make the tile a whole number, so a border that a double can hold converts exactly.
glm::dvec2 gridOf(const WorldPoint& point) {
    return (51200.0 - glm::dvec2(point.y, point.x) * 3.0) / 1600.0;
}

WorldPoint worldFromGrid(const glm::dvec2& tiles) {
    const glm::dvec2 yards = (51200.0 - tiles * 1600.0) / 3.0;
    return {yards.y, yards.x, 0};
}

TileKey tileOf(const WorldPoint& point) {
    const glm::ivec2 chunk = mapChunkOf(point);
    return {chunk.x >> 4, chunk.y >> 4};
}

ChunkKey chunkOf(const WorldPoint& point) {
    const glm::ivec2 chunk = mapChunkOf(point);
    return {chunk.x & 15, chunk.y & 15};
}

WorldPoint tileCorner(TileKey tile) {
    return worldFromGrid({tile.x, tile.y});
}

WorldPoint worldFromPlacement(const glm::dvec3& position, Origin origin) {
    return {yardsToCentre(origin) - position.z, yardsToCentre(origin) - position.x, position.y};
}

glm::dvec3 placementFromWorld(const WorldPoint& point, Origin origin) {
    return {yardsToCentre(origin) - point.y, point.z, yardsToCentre(origin) - point.x};
}

glm::dvec3 lightFromWorld(const WorldPoint& point, Origin origin) {
    return placementFromWorld(point, origin) * kInchesPerYard;
}

Placement placementOf(const formats::ObjectRecord& record, Origin origin) {
    const glm::dvec3 angles = record.rotationDegrees;
    const glm::dquat turn = glm::angleAxis(radians(Degrees{angles.y + 180}), glm::dvec3(0, 0, 1)) *
                            glm::angleAxis(radians(Degrees{angles.x}), glm::dvec3(0, 1, 0)) *
                            glm::angleAxis(radians(Degrees{angles.z}), glm::dvec3(1, 0, 0));
    return {worldFromPlacement(record.position, origin), {turn.x, turn.y, turn.z, turn.w}, record.scale};
}

Placement placementOf(const Entity& entity) {
    const double half = radians(entity.yaw) / 2;
    return {entity.position, {0, 0, std::sin(half), std::cos(half)}, entity.scale};
}

glm::dmat4 worldFromModel(const Placement& placement, const WorldPoint& relativeTo) {
    const glm::dvec4& turn = placement.rotation;
    glm::dmat4 matrix(glm::mat3_cast(glm::dquat(turn.w, turn.x, turn.y, turn.z)) * placement.scale);
    matrix[3] = glm::dvec4(placement.position - relativeTo, 1);
    return matrix;
}

Box boundsOf(const formats::BuildingRecord& record, Origin origin) {
    Box box;
    box.include(vectorOf(worldFromPlacement(record.boundsMin, origin)));
    box.include(vectorOf(worldFromPlacement(record.boundsMax, origin)));
    return box;
}

}  // namespace skyproof::world
