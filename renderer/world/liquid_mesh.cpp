#include "world/liquid_mesh.hpp"

#include <limits>

namespace skyproof::world {
namespace {

LiquidVertex liquidVertex(const formats::LiquidPatch& patch, const LiquidGrid& grid, const LiquidMapping& mapping,
                          int row, int column) {
    const std::size_t index = patch.vertex(row, column);
    const glm::ivec2 cell(grid.firstColumn + patch.firstColumn + column, grid.firstRow + patch.firstRow + row);
    const glm::dvec2 position = grid.corner + grid.columnStep * double(cell.x) + grid.rowStep * double(cell.y);
    return {glm::vec3(position, patch.heights[index]), float(patch.depths[index]) / 255,
            patch.texCoords.empty() ? float(cell.x) * mapping.perColumn + float(cell.y) * mapping.perRow
                                    : patch.texCoords[index] * mapping.storedScale};
}

}  // namespace

void appendLiquid(LiquidMesh& mesh, const formats::LiquidPatch& patch, const LiquidGrid& grid,
                  const LiquidMapping& mapping) {
    constexpr std::uint32_t kUnused = std::numeric_limits<std::uint32_t>::max();
    std::vector<std::uint32_t> added(patch.heights.size(), kUnused);
    const auto indexOf = [&](int row, int column) {
        std::uint32_t& index = added[patch.vertex(row, column)];
        if (index == kUnused) {
            index = std::uint32_t(mesh.vertices.size());
            mesh.bounds.include(mesh.vertices.emplace_back(liquidVertex(patch, grid, mapping, row, column)).position);
        }
        return index;
    };

    const bool isMirrored = grid.rowStep.x * grid.columnStep.y < grid.rowStep.y * grid.columnStep.x;
    for (int row = 0; row < patch.rows; ++row) {
        for (int column = 0; column < patch.columns; ++column) {
            if (!patch.isWet(row, column)) continue;
            const std::uint32_t first = indexOf(row, column), opposite = indexOf(row + 1, column + 1);
            std::uint32_t left = indexOf(row + 1, column), right = indexOf(row, column + 1);
            if (isMirrored) std::swap(left, right);
            mesh.indices.insert(mesh.indices.end(), {first, left, opposite, first, opposite, right});
        }
    }
}

}  // namespace skyproof::world
