// The grids of a map. Each is stored row by row from its north-west corner: columns run east and rows south.
#pragma once

#include <cstddef>

namespace skyproof::formats {

inline constexpr int kMapTiles = 64;    ///< Tiles along a map's side.
inline constexpr int kTileChunks = 16;  ///< Chunks along a tile's side.
inline constexpr int kChunkCells = 8;   ///< Cells along a chunk's side.
inline constexpr int kTileCells = kTileChunks * kChunkCells;

inline constexpr std::size_t kTilesPerMap = kMapTiles * kMapTiles;
inline constexpr std::size_t kChunksPerTile = kTileChunks * kTileChunks;

constexpr std::size_t gridIndex(int row, int column, int columns) {
    return std::size_t(row) * std::size_t(columns) + std::size_t(column);
}

/// A chunk's vertices are 9 x 9 cell corners and 8 x 8 cell centres, in alternating rows.
inline constexpr std::size_t kChunkVertices = 145;
constexpr std::size_t cornerVertex(int row, int column) {
    return gridIndex(row, column, 17);
}
constexpr std::size_t centreVertex(int row, int column) {
    return cornerVertex(row, column) + 9;
}

}  // namespace skyproof::formats
