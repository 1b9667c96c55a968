#include "changes/chunk_difference.hpp"

#include <algorithm>

#include "world/coordinates.hpp"

namespace skyproof::changes {
namespace {

using formats::kChunkCells;
using formats::kCoverageSide;
using formats::TerrainChunk;

constexpr double kLeastRiseYards = 0.02;
constexpr std::size_t kTexels = kCoverageSide * kCoverageSide;

glm::dvec3 vertexPosition(const TerrainChunk& chunk, std::size_t vertex) {
    const std::size_t row = vertex / 17, column = vertex % 17;
    const bool isCentre = column > kChunkCells;
    return world::cellPosition(double(row) + (isCentre ? 0.5 : 0), double(column) - (isCentre ? 8.5 : 0),
                               chunk.heights[vertex]);
}

glm::dvec3 cellCentre(const TerrainChunk& chunk, int row, int column) {
    return vertexPosition(chunk, formats::centreVertex(row, column));
}

glm::dvec3 texelPosition(const TerrainChunk& chunk, std::size_t texel) {
    constexpr std::size_t kCellTexels = kCoverageSide / kChunkCells;
    return cellCentre(chunk, int(texel / kCoverageSide / kCellTexels), int(texel % kCoverageSide / kCellTexels));
}

ChunkDifference heightDifference(const TerrainChunk& before, const TerrainChunk& after) {
    ChunkDifference difference{Kind::Heights};
    for (std::size_t i = 0; i < formats::kChunkVertices; ++i) {
        const double rise = after.heights[i] - before.heights[i];
        if (std::abs(rise) < kLeastRiseYards) continue;
        difference.add(vertexPosition(after, i), std::abs(rise), rise > 0 ? "raised" : "lowered");
        difference.bounds.include(vertexPosition(before, i));
    }
    return difference;
}

ChunkDifference holeDifference(const TerrainChunk& before, const TerrainChunk& after) {
    ChunkDifference difference{Kind::Holes};
    for (int cell = 0; cell < kChunkCells * kChunkCells; ++cell) {
        const int row = cell / kChunkCells, column = cell % kChunkCells;
        if (before.isHole(row, column) != after.isHole(row, column))
            difference.add(cellCentre(after, row, column), 1, after.isHole(row, column) ? "holed" : "closed");
    }
    return difference;
}

void addRepainting(const ChunkOfTile& before, const ChunkOfTile& after, ChunkDifference& difference) {
    // Converting a map between 4-bit and 8-bit alpha moves a weight by up to one 4-bit step for each layer.
    const float least = before.blend == after.blend ? 4.0F / 255 : 3.0F / 15;
    std::map was = textureWeights(before), is = textureWeights(after);
    for (const auto& [texture, weights] : was) is.try_emplace(texture, kTexels, 0.0F);
    for (const auto& [texture, weights] : is) {
        const std::vector<float>& earlier = was.try_emplace(texture, kTexels, 0.0F).first->second;
        for (std::size_t i = 0; i < kTexels; ++i) {
            const float change = std::abs(weights[i] - earlier[i]);
            if (change > least) difference.add(texelPosition(after.chunk, i), change, "repainted");
        }
    }
}

/// The layers that scroll or glow, and how.
std::set<std::pair<assets::AssetName, std::uint32_t>> layerEffects(const ChunkOfTile& source) {
    std::set<std::pair<assets::AssetName, std::uint32_t>> effects;
    for (const formats::TerrainLayer& layer : source.chunk.layers) {
        const std::uint32_t effect = layer.flags & (layer.scrolls() ? 0xFFU : 0x80U);
        if (effect != 0) effects.emplace(source.tile.textures[layer.texture], effect);
    }
    return effects;
}

/// The textures that the map denies a highlight.
std::set<assets::AssetName> matteTextures(const ChunkOfTile& source) {
    std::set<assets::AssetName> matte;
    for (const formats::TerrainLayer& layer : source.chunk.layers) {
        if (!source.tile.allowsHighlight(layer.texture)) matte.emplace(source.tile.textures[layer.texture]);
    }
    return matte;
}

/// A hole has no clutter, but is a difference of its own.
void addReplanting(const TerrainChunk& before, const TerrainChunk& after, ChunkDifference& difference) {
    for (int cell = 0; cell < kChunkCells * kChunkCells; ++cell) {
        const int row = cell / kChunkCells, column = cell % kChunkCells;
        const auto effectIn = [&](const TerrainChunk& chunk) {
            const formats::TerrainLayer* layer = chunk.clutterLayer(row, column);
            return layer != nullptr ? layer->groundEffect : 0;
        };
        if (effectIn(before) != effectIn(after) && before.isHole(row, column) == after.isHole(row, column))
            difference.add(cellCentre(after, row, column), 0.1, "given other clutter");
    }
}

bool hasSameLayers(const ChunkOfTile& before, const ChunkOfTile& after) {
    return before.blend == after.blend &&
           std::ranges::equal(before.chunk.layers, after.chunk.layers, [&](const auto& a, const auto& b) {
               return a.alpha == b.alpha && before.tile.textures[a.texture] == after.tile.textures[b.texture];
           });
}

ChunkDifference paintDifference(const ChunkOfTile& before, const ChunkOfTile& after) {
    constexpr int kLeastTintLevels = 2;
    ChunkDifference difference{Kind::Paint};
    if (!hasSameLayers(before, after)) addRepainting(before, after, difference);
    if (layerEffects(before) != layerEffects(after))
        difference.add(cellCentre(after.chunk, 4, 4), 1, "given another glow or scroll");
    if (matteTextures(before) != matteTextures(after))
        difference.add(cellCentre(after.chunk, 4, 4), 0.1, "given other highlights");
    addReplanting(before.chunk, after.chunk, difference);
    for (std::size_t i = 0; i < formats::kChunkVertices; ++i) {
        const Rgb8 was = before.chunk.colours[i], is = after.chunk.colours[i];
        const int levels = std::max({std::abs(was.r - is.r), std::abs(was.g - is.g), std::abs(was.b - is.b)});
        if (levels >= kLeastTintLevels) difference.add(vertexPosition(after.chunk, i), levels / 255.0, "tinted");
    }
    if (before.chunk.shadow == after.chunk.shadow) return difference;
    const auto isShaded = [](const TerrainChunk& chunk, std::size_t texel) {
        return !chunk.shadow.empty() && chunk.shadow[texel] != 0;
    };
    for (std::size_t i = 0; i < kTexels; ++i) {
        if (isShaded(before.chunk, i) != isShaded(after.chunk, i))
            difference.add(texelPosition(after.chunk, i), 0.3, "given other baked shadows");
    }
    return difference;
}

struct WetCell {
    glm::vec4 heights{0}, depths{0};  ///< At its four corners.
};

/// Keyed by the liquid, the row and the column, so that how a file cuts its liquids into rectangles does not count.
std::map<std::tuple<formats::LiquidTypeId, int, int>, WetCell> wetCells(const TerrainChunk& chunk) {
    std::map<std::tuple<formats::LiquidTypeId, int, int>, WetCell> cells;
    for (const formats::LiquidPatch& patch : chunk.liquids) {
        for (int index = 0; index < patch.rows * patch.columns; ++index) {
            const int row = index / patch.columns, column = index % patch.columns;
            if (!patch.isWet(row, column)) continue;
            WetCell& cell = cells[{patch.type, patch.firstRow + row, patch.firstColumn + column}];
            for (int corner = 0; corner < 4; ++corner) {
                const std::size_t vertex = patch.vertex(row + corner / 2, column + corner % 2);
                cell.heights[corner] = patch.heights[vertex];
                cell.depths[corner] = patch.depths[vertex];
            }
        }
    }
    return cells;
}

ChunkDifference liquidDifference(const TerrainChunk& before, const TerrainChunk& after) {
    constexpr float kLeastDepthLevels = 3;
    ChunkDifference difference{Kind::Liquid};
    const auto centreOf = [](const auto& key, const WetCell& cell) {
        return world::cellPosition(std::get<1>(key) + 0.5, std::get<2>(key) + 0.5, cell.heights[0]);
    };
    // Liquid under the ground cannot be seen, so the peak is best where the liquid is deep.
    const auto add = [&](const auto& key, const WetCell& cell, double rise, std::string_view verb) {
        const glm::dvec3 point = centreOf(key, cell);
        const bool isBuried = point.z < after.heights[formats::centreVertex(std::get<1>(key), std::get<2>(key))];
        difference.add(point, isBuried ? 0 : rise, verb);
    };
    std::map was = wetCells(before);
    for (const auto& [key, cell] : wetCells(after)) {
        const auto earlier = was.extract(key);
        if (earlier.empty()) {
            add(key, cell, kLeastRiseYards, "added");
            continue;
        }
        const glm::vec4 rises = cell.heights - earlier.mapped().heights,
                        shades = glm::abs(cell.depths - earlier.mapped().depths);
        const float rise = std::max({rises.x, rises.y, rises.z, rises.w}),
                    fall = -std::min({rises.x, rises.y, rises.z, rises.w});
        if (rise >= kLeastRiseYards) add(key, cell, rise, "raised");
        if (fall >= kLeastRiseYards) add(key, earlier.mapped(), fall, "lowered");
        if (std::max({shades.x, shades.y, shades.z, shades.w}) >= kLeastDepthLevels)
            add(key, cell, kLeastRiseYards, "given another opacity");
    }
    for (const auto& [key, cell] : was) add(key, cell, kLeastRiseYards, "removed");
    return difference;
}

}  // namespace

void ChunkDifference::add(const glm::dvec3& point, double amount, std::string_view verb) {
    if (bounds.empty() || amount > largest) std::tie(peak, largest) = std::pair(point, amount);
    bounds.include(point);
    verbs.insert(verb);
}

std::vector<ChunkDifference> differencesOf(const ChunkOfTile& before, const ChunkOfTile& after) {
    std::vector differences{heightDifference(before.chunk, after.chunk), paintDifference(before, after),
                            holeDifference(before.chunk, after.chunk), liquidDifference(before.chunk, after.chunk),
                            ChunkDifference{Kind::File}};
    if (before.chunk.areaId != after.chunk.areaId)
        differences.back().add(cellCentre(after.chunk, 4, 4), 1, "put in another area");
    std::erase_if(differences, [](const ChunkDifference& difference) { return difference.bounds.empty(); });
    return differences;
}

std::map<assets::AssetName, std::vector<float>> textureWeights(const ChunkOfTile& source) {
    std::map<assets::AssetName, std::vector<float>> weights;
    std::vector<float> left(kTexels, 1);
    // From the top layer down, each takes its share of what those above it have left.
    for (std::size_t index = source.chunk.layers.size(); index-- > 0;) {
        const formats::TerrainLayer& layer = source.chunk.layers[index];
        std::vector<float>& total =
            weights.try_emplace(assets::AssetName(source.tile.textures[layer.texture]), kTexels, 0.0F).first->second;
        for (std::size_t i = 0; i < kTexels; ++i) {
            const float alpha = layer.alpha.empty() ? 0 : float(layer.alpha[i]) / 255;
            const float weight = index == 0                                       ? std::max(left[i], 0.0F)
                                 : source.blend == formats::TerrainBlend::Painted ? alpha * left[i]
                                                                                  : alpha;
            total[i] += weight;
            left[i] -= weight;
        }
    }
    return weights;
}

}  // namespace skyproof::changes
