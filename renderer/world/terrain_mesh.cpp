#include "world/terrain_mesh.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "world/coordinates.hpp"

namespace skyproof::world {

namespace {

using formats::kChunkCells;
using formats::kTileChunks;

/// A corner's height. Editors leave chunks that disagree about a shared edge, and the northern or western one wins.
float weldedHeight(const formats::Adt& adt, int chunkRow, int chunkColumn, int row, int column) {
    if (row == 0 && chunkRow > 0) return weldedHeight(adt, chunkRow - 1, chunkColumn, kChunkCells, column);
    if (column == 0 && chunkColumn > 0) return weldedHeight(adt, chunkRow, chunkColumn - 1, row, kChunkCells);
    return adt.chunk(chunkRow, chunkColumn).heights[formats::cornerVertex(row, column)];
}

void appendVertices(std::vector<TerrainVertex>& vertices, const formats::Adt& adt, TileKey tile, int chunkRow,
                    int chunkColumn) {
    const formats::TerrainChunk& chunk = adt.chunk(chunkRow, chunkColumn);
    constexpr int kSide = 2 * kChunkCells;
    std::size_t index = 0;
    for (int row = 0; row <= kSide; ++row) {
        for (int column = row % 2; column <= kSide; column += 2, ++index) {
            const float height =
                row % 2 == 1 ? chunk.heights[index] : weldedHeight(adt, chunkRow, chunkColumn, row / 2, column / 2);
            vertices.push_back({gridPosition(tile, chunkRow * kSide + row, chunkColumn * kSide + column, height),
                                chunk.normals[index], chunk.colours[index], std::uint8_t(column), std::uint8_t(row)});
        }
    }
}

/// The largest vertical distance between a chunk's vertices and its surface at a level of detail.
float errorAtLevel(std::span<const TerrainVertex> chunk, int level) {
    const int side = 2 << level;  // A fan's side, in half cells.
    const auto heightAt = [&](int row, int column) { return chunk[vertexAt(row, column)].position.height; };
    float worst = 0;
    for (const TerrainVertex& vertex : chunk) {
        const int top = std::min(vertex.row / side * side, 2 * kChunkCells - side);
        const int left = std::min(vertex.column / side * side, 2 * kChunkCells - side);
        // From -1 to 1 across the fan. The larger one picks the triangle, and the other runs along its outer edge.
        const float south = 2.0F * float(vertex.row - top) / float(side) - 1;
        const float east = 2.0F * float(vertex.column - left) / float(side) - 1;
        const float out = std::max(std::abs(south), std::abs(east));
        const bool onRow = std::abs(south) == out;
        const int row = south < 0 ? top : top + side, column = east < 0 ? left : left + side;
        const float first = onRow ? heightAt(row, left) : heightAt(top, column);
        const float second = onRow ? heightAt(row, left + side) : heightAt(top + side, column);
        const float drawn = heightAt(top + side / 2, left + side / 2) * (1 - out) + (first + second) / 2 * out +
                            (second - first) / 2 * (onRow ? east : south);
        worst = std::max(worst, std::abs(drawn - vertex.position.height));
    }
    return worst;
}

Box boundsOfVertices(std::span<const TerrainVertex> vertices) {
    Box bounds;
    for (const TerrainVertex& vertex : vertices) {
        bounds.include(
            {vertex.position.x * kCellYards / 2, vertex.position.y * kCellYards / 2, vertex.position.height});
    }
    return bounds;
}

/// A layer's scrolling, in repeats a second. The divisors of the eight speeds are the client's, but which way its
/// directions turn is not known.
glm::vec2 scrollOf(const formats::TerrainLayer& layer, Rules rules) {
    if (!layer.scrolls()) return glm::vec2(0);
    constexpr std::array kDivisors{64.0, 48.0, 32.0, 16.0, 8.0, 4.0, 2.0, 1.0};
    const double angle = radians(Degrees{45.0 * layer.scrollDirection()});
    constexpr double kClientsFastest = 0.52;  // Along each axis, on a diagonal too.
    const glm::dvec2 direction(-std::sin(angle), std::cos(angle));
    return (rules == Rules::Client ? kClientsFastest * glm::round(direction) : direction) /
           kDivisors.at(layer.scrollSpeed());
}

/// Lists in `used` the textures that some layer uses, and maps each one's index in the ADT to its index there.
std::map<std::uint32_t, std::uint32_t> listUsedTextures(const formats::Adt& adt, std::vector<std::string>& used) {
    std::map<std::uint32_t, std::uint32_t> indices;
    for (const formats::TerrainChunk& chunk : adt.chunks) {
        for (const formats::TerrainLayer& layer : chunk.layers) indices.try_emplace(layer.texture);
    }
    for (auto& [ordinal, index] : indices) {
        index = std::uint32_t(used.size());
        used.push_back(adt.textures[ordinal]);
    }
    return indices;
}

}  // namespace

GridPosition gridPosition(TileKey tile, int row, int column, float height) {
    constexpr int kSide = 2 * formats::kTileCells, kCentre = formats::kMapTiles / 2;
    return {std::int16_t((kCentre - tile.y) * kSide - row), std::int16_t((kCentre - tile.x) * kSide - column), height};
}

bool TerrainMesh::isShadowed(double row, double column) const {
    constexpr int kSide = formats::kCoverageSide;
    const glm::ivec2 texel =
        glm::clamp(glm::dvec2(column, row) * double{kSide}, 0.0, formats::kTileChunks * kSide - 1.0);
    const GroundChunk& chunk = chunks[formats::gridIndex(texel.y / kSide, texel.x / kSide, kTileChunks)];
    return maps.isShadowed(chunk.maps, texel.y % kSide, texel.x % kSide);
}

TerrainMesh terrainMesh(const formats::Adt& adt, TileKey tile, formats::TerrainBlend blend, Rules rules) {
    TerrainMesh mesh{.maps = BlendMaps(blend)};
    mesh.vertices.reserve(formats::kChunksPerTile * formats::kChunkVertices);
    const auto textureIndices = listUsedTextures(adt, mesh.textures);

    for (int index = 0; index < int(formats::kChunksPerTile); ++index) {
        const formats::TerrainChunk& source = adt.chunks[index];
        appendVertices(mesh.vertices, adt, tile, index / kTileChunks, index % kTileChunks);
        const std::span vertices = std::span(mesh.vertices).last(formats::kChunkVertices);

        GroundChunk& chunk = mesh.chunks.emplace_back(
            GroundChunk{.bounds = boundsOfVertices(vertices), .holes = source.holes, .maps = mesh.maps.add(source)});
        for (int level = 1; level < kDetailLevels; ++level) chunk.errorYards[level] = errorAtLevel(vertices, level);
        for (const formats::TerrainLayer& layer : source.layers) {
            chunk.layers.push_back({textureIndices.at(layer.texture), layer.isUnlit(), scrollOf(layer, rules)});
        }
    }
    return mesh;
}

}  // namespace skyproof::world
