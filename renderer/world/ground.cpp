#include "world/ground.hpp"

#include <algorithm>
#include <cmath>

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

}  // namespace skyproof::world
