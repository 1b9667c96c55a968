// Liquids as triangles.
#pragma once

#include <cstdint>
#include <vector>

#include "formats/adt.hpp"
#include "world/box.hpp"
#include "world/coordinates.hpp"

namespace skyproof::world {

struct LiquidVertex {
    glm::vec3 position;
    float depth;         ///< 0 at the shore, 1 in the deep.
    glm::vec2 texCoord;  ///< In repeats of the texture.
};

/// Triangles of one liquid, counter-clockwise from above.
struct LiquidMesh {
    formats::LiquidTypeId type = formats::LiquidTypeId::Water;
    std::vector<LiquidVertex> vertices;
    std::vector<std::uint32_t> indices;
    Box bounds;
};

/// Where a patch's cells lie. The default is a tile's grid, in tile-relative positions.
struct LiquidGrid {
    glm::dvec2 corner{0};  ///< X and Y of row 0, column 0.
    glm::dvec2 rowStep{-kCellYards, 0};
    glm::dvec2 columnStep{0, -kCellYards};
    int firstRow = 0, firstColumn = 0;  ///< The first cell of the patch's chunk. Whole numbers keep seams exact.
};

/// How a texture lies on a liquid.
struct LiquidMapping {
    glm::vec2 perColumn{0.25, 0}, perRow{0, 0.25};  ///< Repeats for each cell, where the file has no coordinates.
    float storedScale = 1;                          ///< Multiplies the coordinates that the file stores.
};

/// The client counts stored coordinates in 256ths. On the ground it triples them, and without any, s runs along X.
inline constexpr LiquidMapping kClientGroundMapping{{0, -0.25}, {-0.25, 0}, 3 * 255 / 256.F};
inline constexpr LiquidMapping kClientBuildingMapping{{1, 0}, {0, 1}, 255 / 256.F};

/// Adds a patch's wet cells, and only the vertices that they use.
void appendLiquid(LiquidMesh& mesh, const formats::LiquidPatch& patch, const LiquidGrid& grid,
                  const LiquidMapping& mapping = {});

}  // namespace skyproof::world
