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
    int row = 0, column = 0;     ///< The cell, within the chunk.
    double south = 0, east = 0;  ///< The position within the cell, from 0 to 1.
};

/// The cell that holds a point, and then any others whose edge it lies on. With those, ground is found right up to the
/// rim of a hole or of the last tile, whichever way the point was rounded.
std::vector<CellPoint> cellsTouching(const WorldPoint& point);

/// The ground's height at a point, or none at a hole.
std::optional<Yards> groundHeight(const formats::Adt& tile, const CellPoint& at);
/// The height of a liquid patch of the point's chunk, or none where the patch is dry.
std::optional<Yards> liquidHeight(const formats::LiquidPatch& patch, const CellPoint& at);

/// Both take a tile-relative ray, and shorten it to where it first meets a surface from either side.
void traceGround(Ray& ray, const formats::Adt& tile);
void traceLiquids(Ray& ray, const formats::Adt& tile);

/// The tiles of the map that a ray in world space passes over or under, row by row.
std::vector<TileKey> tilesAlong(const Ray& ray);

}  // namespace skyproof::world
