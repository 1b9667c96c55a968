#include "world/clutter.hpp"

#include <array>
#include <numbers>

#include <glm/gtc/quaternion.hpp>

#include "world/coordinates.hpp"
#include "world/random.hpp"

namespace skyproof::world {
namespace {

using formats::kChunkCells;

/// A chunk's series of random numbers.
class RandomSeries {
public:
    explicit RandomSeries(std::uint64_t seed) : seed_(seed) {}

    int cell() { return int(next() % kChunkCells); }
    /// From -1 up to 1.
    float signedShare() { return float(next() % 0x10000) / 0x8000 - 1; }

private:
    std::uint64_t next() { return randomAt(seed_, count_++); }

    std::uint64_t seed_, count_ = 0;
};

/// A piece on the ground's triangle at a place in a cell. `across` is the share of the cell southwards and eastwards.
ClutterPiece pieceOnGround(const formats::TerrainChunk& chunk, int row, int column, glm::vec2 across) {
    // The triangle is the one between the centre and the nearest edge.
    const glm::vec2 fromCentre = across - 0.5F;
    const int axis = std::abs(fromCentre.x) >= std::abs(fromCentre.y) ? 0 : 1;
    const float outward = std::abs(fromCentre[axis]), along = fromCentre[1 - axis];
    glm::ivec2 from(0), to(1);
    from[axis] = to[axis] = fromCentre[axis] > 0 ? 1 : 0;

    const std::array vertices{formats::centreVertex(row, column), formats::cornerVertex(row + from.x, column + from.y),
                              formats::cornerVertex(row + to.x, column + to.y)};
    const std::array<glm::vec2, 3> places{glm::vec2(0.5), from, to};
    const std::array weights{1 - 2 * outward, outward - along, outward + along};
    std::array<glm::vec3, 3> corners{};
    ClutterPiece piece{.tint = Colour(0)};
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const Rgb8 colour = chunk.colours[vertices[i]];
        corners[i] = cellPosition(float(row) + places[i].x, float(column) + places[i].y, chunk.heights[vertices[i]]);
        piece.position += weights[i] * corners[i];
        piece.tint += weights[i] * Colour(colour.r, colour.g, colour.b);
    }
    piece.tint = glm::min(piece.tint * (2.F / 255), 1.F);
    const glm::vec3 normal = glm::normalize(glm::cross(corners[1] - corners[0], corners[2] - corners[0]));
    piece.groundNormal = normal.z < 0 ? -normal : normal;

    constexpr int kTexelsPerCell = formats::kCoverageSide / kChunkCells;
    const glm::ivec2 texel = glm::ivec2(row, column) * kTexelsPerCell + glm::ivec2(across * float{kTexelsPerCell});
    piece.isShadowed =
        !chunk.shadow.empty() && chunk.shadow[formats::gridIndex(texel.x, texel.y, formats::kCoverageSide)] != 0;
    return piece;
}

/// One chunk's pieces. Their positions are relative to the chunk's corner, and not yet to the tile's.
std::vector<ClutterPiece> scatterOverChunk(const formats::TerrainChunk& chunk, const GroundEffects& effects,
                                           int density, RandomSeries random) {
    constexpr float kSteepestNormalZ = 0.4F;
    constexpr std::size_t kMostPieces = 4 * 4096 / 3;  // More could never fit the client's four batches.
    std::vector<glm::ivec2> picks(density);
    for (glm::ivec2& pick : picks) {
        pick.y = random.cell();
        pick.x = random.cell();
    }
    std::vector<ClutterPiece> pieces;
    for (int pick = 0; pick < density && pieces.size() < kMostPieces; ++pick) {
        const int row = picks[pick].x, column = picks[pick].y;
        const formats::TerrainLayer* layer = chunk.clutterLayer(row, column);
        const auto found = layer != nullptr ? effects.rows.find(layer->groundEffect) : effects.rows.end();
        if (found == effects.rows.end()) continue;
        const GroundEffect& effect = found->second;
        for (int n = 0; n < effect.piecesPerPick; ++n) {
            const float east = (random.signedShare() + 1) / 2;
            const float south = (random.signedShare() + 1) / 2;
            const std::optional model = effect.slots[(pick + n) % effect.slots.size()];
            ClutterPiece piece = pieceOnGround(chunk, row, column, {south, east});
            if (!model || piece.groundNormal.z < kSteepestNormalZ) continue;
            piece.turnRadians = (random.signedShare() + 1) * std::numbers::pi_v<float>;
            piece.scale = 1 + 0.33F * random.signedShare();
            piece.model = *model;
            piece.leans = effects.models[*model].leans;
            if (effects.models[*model].ignoresTint) piece.tint = Colour(1);
            pieces.push_back(piece);
        }
    }
    return pieces;
}

}  // namespace

glm::mat4 ClutterPiece::tileFromModel() const {
    constexpr glm::vec3 kUp(0, 0, 1);
    const glm::quat lean(kUp, leans ? groundNormal : kUp);
    glm::mat4 matrix(glm::mat3_cast(lean * glm::angleAxis(turnRadians, kUp)) * scale);
    matrix[3] = glm::vec4(position, 1);
    return matrix;
}

std::vector<ClutterChunk> scatterClutter(const formats::Adt& adt, TileKey tile, const GroundEffects& effects,
                                         int density) {
    using formats::kTileChunks;
    std::vector<ClutterChunk> chunks;
    for (int index = 0; index < std::ssize(adt.chunks) && !effects.rows.empty(); ++index) {
        const int row = index / kTileChunks, column = index % kTileChunks;
        const RandomSeries random(formats::gridIndex(tile.y * kTileChunks + row, tile.x * kTileChunks + column,
                                                     formats::kMapTiles * kTileChunks));
        ClutterChunk chunk{.pieces = scatterOverChunk(adt.chunks[index], effects, density, random)};
        for (ClutterPiece& piece : chunk.pieces) {
            piece.position += cellPosition(row * kChunkCells, column * kChunkCells, 0);
            chunk.roots.include(vectorOf(tileCorner(tile) + glm::dvec3(piece.position)));
        }
        if (!chunk.pieces.empty()) chunks.push_back(std::move(chunk));
    }
    return chunks;
}

}  // namespace skyproof::world
