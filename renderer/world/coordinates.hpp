// Conversions between world space and the spaces that the files use.
//
//   World      +X north, +Y west, +Z up, in yards from the map's centre.
//   Grid       Columns run east and rows south, from the map's north-west corner.
//   Placement  (east, up, south) in yards from the same corner. MDDF and MODF use it.
//   Light      Placement space in inches. Light.dbc uses it.
#pragma once

#include <glm/mat4x4.hpp>

#include <skyproof/capture.hpp>
#include <skyproof/units.hpp>

#include "formats/grid.hpp"
#include "formats/placements.hpp"
#include "world/box.hpp"

namespace skyproof::world {

inline constexpr double kTileYards = 1600.0 / 3;
inline constexpr double kChunkYards = kTileYards / formats::kTileChunks;
inline constexpr double kCellYards = kChunkYards / formats::kChunkCells;
inline constexpr double kHalfMapYards = kTileYards * formats::kMapTiles / 2;
inline constexpr double kInchesPerYard = 36;

inline glm::dvec3 vectorOf(const WorldPoint& point) {
    return {point.x, point.y, point.z};
}
inline WorldPoint pointAt(const glm::dvec3& vector) {
    return {vector.x, vector.y, vector.z};
}

/// One of a tile's 16 x 16 chunks.
struct ChunkKey {
    int column = 0, row = 0;

    friend constexpr auto operator<=>(ChunkKey, ChunkKey) = default;
};

/// A point's place on the grid, in tiles: x is the column and y the row, with their fractions.
glm::dvec2 gridOf(const WorldPoint& point);
/// The inverse of `gridOf`, at height 0.
WorldPoint worldFromGrid(const glm::dvec2& tiles);

/// A point on a border belongs to the tile or chunk south or east of it. Beyond the map, keys run on past 0 to 63.
TileKey tileOf(const WorldPoint& point);
ChunkKey chunkOf(const WorldPoint& point);

/// The north-west corner, at height 0. Tile-relative positions are world positions less this.
WorldPoint tileCorner(TileKey tile);

/// The tile-relative position of a place given in cells from the tile's corner.
inline glm::dvec3 cellPosition(double row, double column, double height) {
    return {-row * kCellYards, -column * kCellYards, height};
}

/// Where placement and light space are measured from.
enum class Origin : std::uint8_t {
    MapCorner,  ///< On a map of tiles.
    MapCentre,  ///< On a map that is one building.
};

WorldPoint worldFromPlacement(const glm::dvec3& position, Origin origin = Origin::MapCorner);
glm::dvec3 placementFromWorld(const WorldPoint& point, Origin origin = Origin::MapCorner);
glm::dvec3 lightFromWorld(const WorldPoint& point, Origin origin = Origin::MapCorner);

Placement placementOf(const formats::ObjectRecord& record, Origin origin = Origin::MapCorner);
Placement placementOf(const Entity& entity);
/// Takes a model's vertices, as stored, to world space less `relativeTo`.
glm::dmat4 worldFromModel(const Placement& placement, const WorldPoint& relativeTo = {});
/// The bounds that the record stores, in world space.
Box boundsOf(const formats::BuildingRecord& record, Origin origin = Origin::MapCorner);

}  // namespace skyproof::world
