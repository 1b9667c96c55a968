// The map's grid, and the records that put doodads and buildings on it.
#pragma once

#include <string>

#include "demo/write/writer.hpp"
#include "formats/grid.hpp"

namespace skyproof::demo {

using formats::kTileCells;

constexpr double kTileYards = 1600.0 / 3;
constexpr float kCellYards = float(kTileYards / kTileCells);

/// World X and Y of a place so many cells east and south of a tile's north-west corner. Neighbours agree on it exactly.
inline vec2 gridPoint(TileKey tile, double column, double row) {
    const auto along = [](int tiles, double cells) {
        return float(((32 - tiles) * kTileCells - cells) * (kTileYards / kTileCells));
    };
    return {along(tile.y, row), along(tile.x, column)};
}

inline bool overlapsSquare(const Box& box, vec2 northWest, float sideYards) {
    const vec2 southEast = northWest - sideYards;
    return box.low.x < northWest.x && box.high.x > southEast.x && box.low.y < northWest.y && box.high.y > southEast.y;
}

/// Where the files measure positions from: the map's north-west corner, or the origin on a map that is one building.
enum class Datum { Corner, Origin };

vec3 storedPosition(vec3 world, Datum datum = Datum::Corner);

struct Placement {
    std::string model;
    UniqueId id{};
    vec3 position{};
    float yawTurns = 0;
    float scale = 1;    ///< Doodads only.
    vec2 leanTurns{};   ///< Doodads only.
    u16 doodadSet = 0;  ///< Buildings only.
    Box bounds;         ///< In the model's own space.

    Box worldBounds() const;
};

void putDoodadRecord(Writer& out, const Placement& doodad, u32 name);
void putBuildingRecord(Writer& out, const Placement& building, u32 name, Datum datum = Datum::Corner);

}  // namespace skyproof::demo
