#pragma once

#include <map>
#include <set>

#include "changes/change.hpp"
#include "formats/adt.hpp"

namespace skyproof::changes {

/// One chunk of a tile, with what is needed to read its paint.
struct ChunkOfTile {
    const formats::Adt& tile;
    const formats::TerrainChunk& chunk;
    formats::TerrainBlend blend;
};

/// How a chunk differs in one respect. Positions are relative to the chunk's corner, with absolute heights.
struct ChunkDifference {
    Kind kind = Kind::Heights;
    std::set<std::string_view> verbs;  ///< Such as "raised".
    world::Box bounds;
    glm::dvec3 peak{0};  ///< Where the difference is largest.
    double largest = 0;  ///< In yards, for heights and liquids.

    void add(const glm::dvec3& point, double amount, std::string_view verb);
};

/// At most one difference of each kind. What an editor's rounding can do is left out.
std::vector<ChunkDifference> differencesOf(const ChunkOfTile& before, const ChunkOfTile& after);

/// Each texture's share of every texel of a chunk, from 0 to 1, whatever the order of the layers.
std::map<assets::AssetName, std::vector<float>> textureWeights(const ChunkOfTile& source);

}  // namespace skyproof::changes
