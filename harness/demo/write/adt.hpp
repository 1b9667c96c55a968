#pragma once

#include <string>
#include <vector>

#include "demo/write/liquid.hpp"
#include "demo/write/placement.hpp"

namespace skyproof::demo {

enum class AlphaEncoding {
    Nibbles,
    ShortNibbles,  ///< The oldest form: only 63 x 63 texels count.
    EightBit,
    RunLength,
};

/// How a map's tiles are stored.
struct TileFormat {
    AlphaEncoding alpha = AlphaEncoding::Nibbles;
    bool oldLiquids = false;  ///< MCLQ in place of MH2O.

    /// Whether the alpha maps are weights, rather than layers painted in order.
    bool weighted() const { return alpha == AlphaEncoding::EightBit || alpha == AlphaEncoding::RunLength; }
};

using AlphaMap = std::array<u8, 4096>;

struct PaintLayer {
    static constexpr u32 kUnlit = 0x80;

    u32 texture = 0;
    u32 flags = 0;
    AlphaMap alpha{};  ///< Its opacity over the layers before it. The first layer's is ignored.
    u32 groundEffect = 0;
};

struct GroundVertex {
    float height = 0;
    vec3 normal{};
    Colour tint{1};  ///< Up to 2.
};

struct GroundChunk {
    std::array<GroundVertex, 145> vertices;
    std::vector<PaintLayer> layers;
    std::array<std::uint64_t, 64> shadow{};  ///< One word for each row, starting at the lowest bit.
    u16 holes = 0;
};

struct Tile {
    TileKey key;
    std::vector<std::string> textures;
    std::vector<GroundChunk> chunks;
    std::vector<ChunkLiquids> pools;  ///< By chunk.
    std::vector<Placement> doodads, buildings;
};

Bytes encodeAdt(const Tile& tile, TileFormat format);

}  // namespace skyproof::demo
