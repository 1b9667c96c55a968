#include "world/horizon_mesh.hpp"

#include "world/coordinates.hpp"

namespace skyproof::world {

HorizonMesh horizonMesh(const formats::WdlTile& tile) {
    constexpr int kSide = formats::kTileChunks;
    HorizonMesh mesh;
    const auto addVertices = [&](const auto& heights, int side, double inset) {
        for (int i = 0; const std::int16_t height : heights) {
            const int row = i / side, column = i % side;
            ++i;
            mesh.bounds.include(mesh.positions.emplace_back(
                cellPosition((row + inset) * formats::kChunkCells, (column + inset) * formats::kChunkCells, height)));
        }
    };
    addVertices(tile.corners, kSide + 1, 0);
    addVertices(tile.centres, kSide, 0.5);

    for (int row = 0; row < kSide; ++row) {
        for (int column = 0; column < kSide; ++column) {
            if (tile.isHole(row, column)) continue;
            const int centre = int(tile.corners.size()) + row * kSide + column;
            const int nw = row * (kSide + 1) + column, ne = nw + 1, sw = nw + kSide + 1, se = sw + 1;
            for (const int index : {centre, nw, sw, centre, sw, se, centre, se, ne, centre, ne, nw}) {
                mesh.indices.push_back(std::uint16_t(index));
            }
        }
    }
    return mesh;
}

}  // namespace skyproof::world
