#include "world/ground.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "world/liquid_mesh.hpp"

namespace skyproof::world {
namespace {

using formats::kChunkCells;
using formats::kTileCells;

/// A float's step at the map's edge, and so the most by which a position from the game can miss a border.
constexpr double kSeamCells = 0.002 / kCellYards;

/// Along one axis of the map: the cell that holds a coordinate, and a neighbour that it all but touches.
std::vector<int> cellsNear(double cells) {
    constexpr int kMapCells = kTileCells * formats::kMapTiles;
    std::vector<int> near;
    for (const double offset : {0.0, -kSeamCells, kSeamCells}) {
        const double cell = std::floor(cells + offset);
        if (cell >= 0 && cell < kMapCells && std::ranges::count(near, int(cell)) == 0) near.push_back(int(cell));
    }
    return near;
}

/// The infinite vertical column over a square, given its north-west corner, padded slightly for rays along its edges.
Box columnAt(const glm::dvec3& corner, double sideYards) {
    constexpr double kEpsilon = 1e-6, kInfinity = std::numeric_limits<double>::infinity();
    return {{corner.x - sideYards - kEpsilon, corner.y - sideYards - kEpsilon, -kInfinity},
            {corner.x + kEpsilon, corner.y + kEpsilon, kInfinity}};
}

void traceChunk(Ray& ray, const formats::TerrainChunk& chunk, const glm::dvec3& origin) {
    for (int row = 0; row < kChunkCells; ++row) {
        for (int column = 0; column < kChunkCells; ++column) {
            if (chunk.isHole(row, column) || !ray.reaches(columnAt(origin + cellPosition(row, column, 0), kCellYards)))
                continue;
            const auto corner = [&](int south, int east) {
                const float height = chunk.heights[formats::cornerVertex(row + south, column + east)];
                return origin + cellPosition(row + south, column + east, height);
            };
            const std::array rim{corner(0, 0), corner(1, 0), corner(1, 1), corner(0, 1)};
            const glm::dvec3 centre =
                origin + cellPosition(row + 0.5, column + 0.5, chunk.heights[formats::centreVertex(row, column)]);
            for (std::size_t i = 0; i < 4; ++i) ray.trace(centre, rim[i], rim[(i + 1) % 4]);
        }
    }
}

}  // namespace

std::vector<CellPoint> cellsTouching(const WorldPoint& point) {
    const glm::dvec2 cells = gridOf(point) * double(kTileCells);
    std::vector<CellPoint> touching;
    for (const int row : cellsNear(cells.y)) {
        for (const int column : cellsNear(cells.x)) {
            touching.push_back({.tile = {column / kTileCells, row / kTileCells},
                                .chunk = {column % kTileCells / kChunkCells, row % kTileCells / kChunkCells},
                                .row = row % kChunkCells,
                                .column = column % kChunkCells,
                                .south = std::clamp(cells.y - row, 0.0, 1.0),
                                .east = std::clamp(cells.x - column, 0.0, 1.0)});
        }
    }
    return touching;
}

std::optional<Yards> groundHeight(const formats::Adt& tile, const CellPoint& at) {
    const formats::TerrainChunk& chunk = tile.chunk(at.chunk.row, at.chunk.column);
    if (chunk.isHole(at.row, at.column)) return std::nullopt;
    const auto corner = [&](int south, int east) {
        return double(chunk.heights[formats::cornerVertex(at.row + south, at.column + east)]);
    };

    // The triangle is the one between the centre and the nearest edge.
    const double towardSouth = at.south - 0.5, towardEast = at.east - 0.5;
    const bool edgeRunsEast = std::abs(towardSouth) >= std::abs(towardEast);
    const double outward = edgeRunsEast ? towardSouth : towardEast, along = edgeRunsEast ? towardEast : towardSouth;
    const int side = outward > 0 ? 1 : 0;
    const double from = edgeRunsEast ? corner(side, 0) : corner(0, side);
    const double to = edgeRunsEast ? corner(side, 1) : corner(1, side);
    const double centre = chunk.heights[formats::centreVertex(at.row, at.column)];
    return Yards{centre + std::abs(outward) * (from + to - 2 * centre) + along * (to - from)};
}

std::optional<Yards> liquidHeight(const formats::LiquidPatch& patch, const CellPoint& at) {
    const int row = at.row - patch.firstRow, column = at.column - patch.firstColumn;
    if (row < 0 || row >= patch.rows || column < 0 || column >= patch.columns || !patch.isWet(row, column)) {
        return std::nullopt;
    }
    const auto corner = [&](int south, int east) {
        return double(patch.heights[patch.vertex(row + south, column + east)]);
    };
    // The cell is cut from its first corner to the opposite one.
    const double between = at.south > at.east ? corner(1, 0) : corner(0, 1);
    return Yards{corner(0, 0) + std::max(at.south, at.east) * (between - corner(0, 0)) +
                 std::min(at.south, at.east) * (corner(1, 1) - between)};
}

void traceGround(Ray& ray, const formats::Adt& tile) {
    for (int row = 0; row < formats::kTileChunks; ++row) {
        for (int column = 0; column < formats::kTileChunks; ++column) {
            const glm::dvec3 origin = cellPosition(row * kChunkCells, column * kChunkCells, 0);
            if (ray.reaches(columnAt(origin, kChunkYards))) traceChunk(ray, tile.chunk(row, column), origin);
        }
    }
}

void traceLiquids(Ray& ray, const formats::Adt& tile) {
    for (int row = 0; row < formats::kTileChunks; ++row) {
        for (int column = 0; column < formats::kTileChunks; ++column) {
            const LiquidGrid grid{.firstRow = row * kChunkCells, .firstColumn = column * kChunkCells};
            // The mesh's positions are floats, so they can lie a little outside the exact square.
            const glm::dvec3 corner = cellPosition(grid.firstRow - kSeamCells, grid.firstColumn - kSeamCells, 0);
            if (!ray.reaches(columnAt(corner, kChunkYards + 2 * kSeamCells * kCellYards))) continue;
            LiquidMesh mesh;
            for (const formats::LiquidPatch& patch : tile.chunk(row, column).liquids) appendLiquid(mesh, patch, grid);
            ray.trace(mesh.indices, [&](std::uint32_t index) { return mesh.vertices[index].position; });
        }
    }
}

std::vector<TileKey> tilesAlong(const Ray& ray) {
    std::vector<TileKey> tiles;
    for (int y = 0; y < formats::kMapTiles; ++y) {
        for (int x = 0; x < formats::kMapTiles; ++x) {
            if (ray.reaches(columnAt(vectorOf(tileCorner({x, y})), kTileYards))) tiles.push_back({x, y});
        }
    }
    return tiles;
}

}  // namespace skyproof::world
