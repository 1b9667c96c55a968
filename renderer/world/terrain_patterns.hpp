// The triangles of a chunk at each level of detail. All chunks share them.
//
// Level L covers the chunk with squares of 2^L cells, each a fan about its centre; level 0 is the game's own mesh.
// Where a neighbour is finer, the fans along that edge take in the neighbour's vertices, so no crack can open.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "formats/grid.hpp"

namespace skyproof::world {

inline constexpr int kDetailLevels = 4;
/// A hole is the size of this level's fans, so no coarser level can cut one out.
inline constexpr int kCoarsestLevelWithHoles = 1;

/// A chunk's vertex, by half cells from its corner: both even for a cell's corner, and both odd for its centre.
constexpr std::size_t vertexAt(int row, int column) {
    return row % 2 == 0 ? formats::cornerVertex(row / 2, column / 2) : formats::centreVertex(row / 2, column / 2);
}

struct ChunkDetail {
    int level = 0;
    std::array<int, 4> edgeLevels{};  ///< West, south, east and north. None is coarser than `level`.
};

struct IndexRange {
    std::uint32_t first = 0, count = 0;
};

class TerrainPatterns {
public:
    static const TerrainPatterns& shared();

    const std::vector<std::uint16_t>& indices() const { return indices_; }

    /// Calls `draw(IndexRange)` for each run of triangles that the holes leave.
    template <typename Draw>
    void forEachRange(const ChunkDetail& detail, std::uint16_t holes, const Draw& draw) const {
        const BlockStarts& starts = patterns_[slotOf(detail)];
        for (int block = 0; block < kBlocks; ++block) {
            const int first = block;
            while (block < kBlocks && (holes >> block & 1) == 0) ++block;
            if (block > first) draw(IndexRange{starts[first], starts[block] - starts[first]});
        }
    }

private:
    /// The squares that a hole can remove. Triangles are stored block by block, in the order of the holes' bits.
    static constexpr int kBlocks = 16;
    using BlockStarts = std::array<std::uint32_t, kBlocks + 1>;

    TerrainPatterns();
    static std::size_t slotOf(const ChunkDetail& detail);
    void addPattern(const ChunkDetail& detail);
    void addFan(const ChunkDetail& detail, int top, int left);

    std::vector<std::uint16_t> indices_;
    std::vector<BlockStarts> patterns_;
};

}  // namespace skyproof::world
