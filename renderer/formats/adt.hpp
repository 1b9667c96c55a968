// ADT: one tile's ground, liquids and objects.
#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <skyproof/image.hpp>

#include "formats/grid.hpp"
#include "formats/liquid.hpp"
#include "formats/placements.hpp"
#include "formats/wdt.hpp"

namespace skyproof::formats {

inline constexpr std::size_t kMaxTerrainLayers = 4;
inline constexpr std::size_t kCoverageSide = 64;

/// An alpha or shadow map: 64 x 64 values from 0 to 255 over a chunk, with its edges fixed up. Empty means all 0.
using Coverage = std::vector<std::uint8_t>;

struct TerrainLayer {
    std::uint32_t texture = 0;  ///< A valid index into `Adt::textures`.
    std::uint32_t flags = 0;
    Coverage alpha;                  ///< Empty for the first layer.
    std::uint32_t groundEffect = 0;  ///< A row of GroundEffectTexture.dbc, which may not exist.

    bool scrolls() const { return (flags & 0x40U) != 0; }
    int scrollDirection() const { return int(flags & 7U); }    ///< In steps of 45 degrees.
    int scrollSpeed() const { return int(flags >> 3U & 7U); }  ///< Each step roughly doubles the speed.
    bool isUnlit() const { return (flags & 0x80U) != 0; }
};

/// The vertex colour that changes nothing. Higher values brighten.
inline constexpr Rgb8 kNeutralVertexColour{127, 127, 127};

/// The vertex arrays are in the order of `cornerVertex` and `centreVertex`.
struct TerrainChunk {
    std::array<float, kChunkVertices> heights{};                       ///< Absolute, and finite.
    std::array<std::array<std::int8_t, 3>, kChunkVertices> normals{};  ///< World X, Y, Z; 127 is 1.
    std::array<Rgb8, kChunkVertices> colours{};                        ///< Neutral where the file has none.
    std::uint16_t holes = 0;
    std::uint32_t areaId = 0;
    std::vector<TerrainLayer> layers;  ///< From 0 to 4 layers.
    Coverage shadow;                   ///< 255 in shadow, else 0.
    std::vector<LiquidPatch> liquids;
    std::array<std::uint16_t, kChunkCells> clutterLayers{};  ///< Two bits for each cell of a row.
    std::array<std::uint8_t, kChunkCells> barrenCells{};     ///< A bit for each cell of a row.

    /// A hole covers 2 x 2 cells.
    bool isHole(int cellRow, int cellColumn) const { return (holes >> (cellRow / 2 * 4 + cellColumn / 2) & 1) != 0; }
    /// The layer whose ground effect grows in a cell, or null if nothing may grow there.
    const TerrainLayer* clutterLayer(int cellRow, int cellColumn) const {
        const std::size_t layer = clutterLayers[cellRow] >> 2 * cellColumn & 3;
        const bool isBarren = (barrenCells[cellRow] >> cellColumn & 1) != 0 || isHole(cellRow, cellColumn);
        return !isBarren && layer < layers.size() ? &layers[layer] : nullptr;
    }
};

struct Adt {
    std::vector<std::string> textures;
    std::vector<TerrainChunk> chunks;  ///< 256 chunks, row by row. Empty if only objects were read.
    std::vector<DoodadRecord> doodads;
    std::vector<BuildingRecord> buildings;
    std::vector<std::uint32_t> textureFlags;  ///< MTXF, which may be shorter than `textures`.

    /// Whether the map lets a texture's companion `name_s.blp` give it a highlight.
    bool allowsHighlight(std::size_t texture) const {
        return texture >= textureFlags.size() || (textureFlags[texture] & 1U) == 0;
    }
    const TerrainChunk& chunk(int row, int column) const { return chunks[gridIndex(row, column, kTileChunks)]; }
};

/// Which parts of a tile to read. The others stay empty, and their flaws go unnoticed.
struct AdtParts {
    bool heights = false;  ///< Includes the holes and the area ids.
    bool paint = false;    ///< The textures, their layers, the normals, the vertex colours and the shadows.
    bool liquids = false, doodads = false, buildings = false;

    static constexpr AdtParts all() { return {true, true, true, true, true}; }
    friend auto operator<=>(const AdtParts&, const AdtParts&) = default;
};

/// `blend` is the map's, from its WDT. Without it, the layers' alpha maps are not read.
Adt parseAdt(const Reader& file, std::optional<TerrainBlend> blend, AdtParts parts = AdtParts::all());

}  // namespace skyproof::formats
