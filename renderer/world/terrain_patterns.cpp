#include "world/terrain_patterns.hpp"

#include <algorithm>

#include <glm/vec2.hpp>

namespace skyproof::world {

namespace {

constexpr int kChunkHalfCells = 2 * formats::kChunkCells;
constexpr int kBlockHalfCells = kChunkHalfCells / 4;
constexpr int kEdgeChoices = kDetailLevels * kDetailLevels * kDetailLevels * kDetailLevels;

}  // namespace

const TerrainPatterns& TerrainPatterns::shared() {
    static const TerrainPatterns patterns;
    return patterns;
}

TerrainPatterns::TerrainPatterns() : patterns_(std::size_t{kDetailLevels} * kEdgeChoices) {
    for (int level = 0; level < kDetailLevels; ++level) {
        for (int choice = 0; choice < kEdgeChoices; ++choice) {
            ChunkDetail detail{level};
            for (int rest = choice; int& edge : detail.edgeLevels) {
                edge = rest % kDetailLevels;
                rest /= kDetailLevels;
            }
            if (std::ranges::max(detail.edgeLevels) <= level) addPattern(detail);
        }
    }
}

std::size_t TerrainPatterns::slotOf(const ChunkDetail& detail) {
    std::size_t slot = detail.level;
    for (const int edge : detail.edgeLevels) slot = slot * kDetailLevels + edge;
    return slot;
}

void TerrainPatterns::addPattern(const ChunkDetail& detail) {
    BlockStarts& starts = patterns_[slotOf(detail)];
    const int side = 2 << detail.level;
    for (int block = 0; block < kBlocks; ++block) {
        starts[block] = std::uint32_t(indices_.size());
        const int blockTop = block / 4 * kBlockHalfCells, blockLeft = block % 4 * kBlockHalfCells;
        // A fan that is larger than a block goes with the block at its corner.
        if (blockTop % side != 0 || blockLeft % side != 0) continue;
        for (int top = blockTop; top < blockTop + kBlockHalfCells; top += side) {
            for (int left = blockLeft; left < blockLeft + kBlockHalfCells; left += side) addFan(detail, top, left);
        }
    }
    starts[kBlocks] = std::uint32_t(indices_.size());
}

void TerrainPatterns::addFan(const ChunkDetail& detail, int top, int left) {
    const int side = 2 << detail.level;
    const std::array onChunkEdge{left == 0, top + side == kChunkHalfCells, left + side == kChunkHalfCells, top == 0};
    // As (row, column), counter-clockwise from above: down the west side first.
    const std::array<glm::ivec2, 4> headings{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};

    const glm::ivec2 centre(top + side / 2, left + side / 2);
    glm::ivec2 at(top, left);
    for (std::size_t edge = 0; edge < 4; ++edge) {
        const int step = onChunkEdge[edge] ? 2 << detail.edgeLevels[edge] : side;
        for (int walked = 0; walked < side; walked += step) {
            const glm::ivec2 next = at + headings[edge] * step;
            for (const glm::ivec2 corner : {centre, at, next})
                indices_.push_back(std::uint16_t(vertexAt(corner.x, corner.y)));
            at = next;
        }
    }
}

}  // namespace skyproof::world
