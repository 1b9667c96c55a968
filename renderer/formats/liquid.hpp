// Liquid surfaces, in the one form that MH2O, MCLQ and a building's MLIQ are all read into.
#pragma once

#include <cstdint>
#include <vector>

#include <glm/vec2.hpp>

#include "formats/grid.hpp"

namespace skyproof::formats {

/// A row of LiquidType.dbc.
enum class LiquidTypeId : std::uint32_t { Water = 1, Ocean = 2, Magma = 3, Slime = 4 };

/// A rectangle of cells. The vertex arrays have (rows + 1) x (columns + 1) entries, row by row.
struct LiquidPatch {
    LiquidTypeId type = LiquidTypeId::Water;
    int firstRow = 0, firstColumn = 0;  ///< The first cell, within the chunk.
    int rows = 0, columns = 0;
    std::vector<bool> wet;             ///< For each cell, whether it is drawn.
    std::vector<float> heights;        ///< Absolute, and finite.
    std::vector<std::uint8_t> depths;  ///< 0 at the shore and 255 in the deep, or where the file has none.
    std::vector<glm::vec2> texCoords;  ///< In repeats of the texture. Empty where the file has none.

    bool isWet(int row, int column) const { return wet[gridIndex(row, column, columns)]; }
    std::size_t vertex(int row, int column) const { return gridIndex(row, column, columns + 1); }
};

/// Magma and slime store their texture coordinates in these steps.
inline constexpr float kLiquidTexCoordStep = 1.0F / 255;

}  // namespace skyproof::formats
