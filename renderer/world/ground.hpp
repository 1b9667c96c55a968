// Heights and rays on a tile's ground and liquids, by the triangles of full detail, before chunks' edges are welded.
#pragma once

#include <optional>
#include <vector>

#include "formats/adt.hpp"
#include "world/coordinates.hpp"
#include "world/ray.hpp"

namespace skyproof::world {

/// A place within one of a map's cells.
struct CellPoint {
    TileKey tile;
    ChunkKey chunk;
    int row = 0, column = 0;     ///< Within the chunk.
    double south = 0, east = 0;  ///< Within the cell, 0 to 1.
};

/// The cell of the map that holds a point, and then those whose edge it is on. Ground reaches right up to the rim of
/// a hole or of the last tile, from whichever side the point is rounded.
std::vector<CellPoint> cellsTouching(const WorldPoint& point);

/// None at a hole.
std::optional<Yards> groundHeight(const formats::Adt& tile, const CellPoint& at);
/// `patch` is one of that chunk's. None where it is dry.
std::optional<Yards> liquidHeight(const formats::LiquidPatch& patch, const CellPoint& at);

/// Each takes a tile-relative ray, and shortens it to where it first meets a surface from either side.
void traceGround(Ray& ray, const formats::Adt& tile);
void traceLiquids(Ray& ray, const formats::Adt& tile);

/// The tiles of the map that a ray in world space passes over or under, row by row.
std::vector<TileKey> tilesAlong(const Ray& ray);

}  // namespace skyproof::world
