#include "formats/adt_chunk.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "formats/adt_liquid.hpp"
#include "formats/coverage.hpp"
#include "formats/map_file.hpp"

namespace skyproof::formats {
namespace {

/// MCNK's offsets count from its tag, and 0 means absent.
struct McnkHeader {
    std::uint32_t flags, column, row, layerCount, doodadCount;
    std::uint32_t mcvt, mcnr, mcly, mcrf, mcal, mcalSize, mcsh, mcshSize;
    std::uint32_t areaId, buildingCount;
    std::uint16_t holes, unused;
    std::array<std::uint16_t, kChunkCells> clutterLayers;
    std::array<std::uint8_t, kChunkCells> barrenCells;
    std::uint32_t mcse, soundCount, mclq, mclqSize;
    float x, y, baseHeight;
    std::uint32_t mccv;

    bool hasShadow() const { return (flags & 0x1U) != 0 && mcsh != 0 && mcshSize != 0; }
    bool hasWholeMaps() const { return (flags & 0x8000U) != 0; }
    bool hasFineHoles() const { return (flags & 0x10000U) != 0; }
};
static_assert(sizeof(McnkHeader) == 0x78);

struct MclyRecord {
    std::uint32_t texture, flags, alphaOffset, groundEffect;

    bool hasAlpha() const { return (flags & 0x100U) != 0; }
    bool isRunLengthCoded() const { return (flags & 0x200U) != 0; }
};

McnkHeader mcnkHeader(const Reader& mcnk) {
    return afterTagAt(mcnk, 0, "MCNK").slice(0, sizeof(McnkHeader), "MCNK header").at<McnkHeader>(0);
}

Coverage withEdgeRule(Coverage coverage, const McnkHeader& header) {
    if (!header.hasWholeMaps()) repeatEdges(coverage);
    return coverage;
}

Coverage layerAlpha(const Reader& mcnk, const McnkHeader& header, const MclyRecord& layer, TerrainBlend blend) {
    // Either of the two stated sizes may be too small. The header's should count the 8 bytes of MCAL's own header,
    // and not taking them off also suits a writer that forgot them.
    const Reader rest = afterTagAt(mcnk, header.mcal, "MCAL");
    const std::size_t stated = std::max(header.mcalSize, mcnk.at<std::uint32_t>(header.mcal + 4));
    const Reader stored = rest.slice(0, std::min(rest.size(), stated)).from(layer.alphaOffset, "alpha map");

    if (blend == TerrainBlend::Painted) return withEdgeRule(decodeFourBitAlpha(stored), header);
    return layer.isRunLengthCoded() ? decodeRunLengthAlpha(stored) : decodeEightBitAlpha(stored);
}

std::vector<TerrainLayer> chunkLayers(const Reader& mcnk, const McnkHeader& header, std::optional<TerrainBlend> blend,
                                      std::size_t textureCount) {
    if (header.layerCount == 0) return {};
    if (header.layerCount > kMaxTerrainLayers) {
        mcnk.repair(fmt::format("a chunk has {} layers, and 3.3.5a allows 4", header.layerCount),
                    "the first 4 are drawn");
    }
    const auto count = std::min<std::uint32_t>(header.layerCount, kMaxTerrainLayers);
    const Reader records = afterTagAt(mcnk, header.mcly, "MCLY");

    std::vector<TerrainLayer> layers;
    layers.reserve(count);
    for (const MclyRecord& record : records.array<MclyRecord>(0, count, "MCLY")) {
        records.salvage("the layer is left out", [&] {
            checkIndex(records, record.texture, textureCount, "a layer's texture");
            const bool hasAlpha = blend && record.hasAlpha() && !layers.empty();
            layers.push_back({record.texture, record.flags,
                              hasAlpha ? layerAlpha(mcnk, header, record, *blend) : Coverage{}, record.groundEffect});
        });
    }
    return layers;
}

void readVertexColours(const Reader& mcnk, const McnkHeader& header, TerrainChunk& chunk) {
    constexpr std::uint32_t kHasColours = 0x40;
    if (header.mccv == 0 || (header.flags & kHasColours) == 0) return;

    using Bgra = std::array<std::uint8_t, 4>;
    const auto stored = afterTagAt(mcnk, header.mccv, "MCCV").at<std::array<Bgra, kChunkVertices>>(0);
    std::ranges::transform(stored, chunk.colours.begin(), [](Bgra c) { return Rgb8{c[2], c[1], c[0]}; });
}

}  // namespace

void readChunkHeights(const Reader& mcnk, TerrainChunk& chunk) {
    const McnkHeader header = mcnkHeader(mcnk);
    // Later expansions keep their per-cell holes in the field that held the offset of the heights.
    if (header.hasFineHoles() && !hasTagAt(mcnk, header.mcvt, "MCVT")) {
        mcnk.fail("a chunk has a later expansion's holes of single cells");
    }

    auto heights = afterTagAt(mcnk, header.mcvt, "MCVT").at<decltype(chunk.heights)>(0);
    for (float& height : heights) height += header.baseHeight;
    if (!std::ranges::all_of(heights, [](float height) { return isCoordinate(height); })) {
        mcnk.from(header.mcvt).fail("a height of the ground is out of range");
    }
    chunk.heights = heights;
    chunk.holes = header.holes;
    chunk.areaId = header.areaId;
}

void readChunkPaint(const Reader& mcnk, std::optional<TerrainBlend> blend, std::size_t textureCount,
                    TerrainChunk& chunk) {
    const McnkHeader header = mcnkHeader(mcnk);
    chunk.normals.fill({0, 0, 127});
    chunk.colours.fill(kNeutralVertexColour);
    chunk.clutterLayers = header.clutterLayers;
    chunk.barrenCells = header.barrenCells;

    mcnk.salvage("the chunk is lit as level ground",
                 [&] { chunk.normals = afterTagAt(mcnk, header.mcnr, "MCNR").at<decltype(chunk.normals)>(0); });
    mcnk.salvage("the chunk is not tinted", [&] { readVertexColours(mcnk, header, chunk); });
    mcnk.salvage("the chunk has no texture", [&] { chunk.layers = chunkLayers(mcnk, header, blend, textureCount); });
    if (!header.hasShadow()) return;
    mcnk.salvage("the chunk has no shadow",
                 [&] { chunk.shadow = withEdgeRule(decodeShadow(afterTagAt(mcnk, header.mcsh, "MCSH")), header); });
}

std::vector<LiquidPatch> readChunkLiquids(const Reader& mcnk) {
    const McnkHeader header = mcnkHeader(mcnk);
    if (header.mclq == 0 || header.mclqSize <= 8) return {};
    return parseMclq(afterTagAt(mcnk, header.mclq, "MCLQ").slice(0, header.mclqSize - 8, "MCLQ"), header.flags);
}

}  // namespace skyproof::formats
