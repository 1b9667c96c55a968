#include "formats/adt.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "formats/adt_liquid.hpp"
#include "formats/coverage.hpp"
#include "formats/map_file.hpp"

namespace skyproof::formats {
namespace {

/// MHDR's offsets count from its payload, and 0 means absent.
constexpr std::size_t kTileHeaderStart = 20;
struct TileHeader {
    std::uint32_t flags, mcin, mtex, mmdx, mmid, mwmo, mwid, mddf, modf, mfbo, mh2o, mtxf;
};

/// MCNK's offsets count from its tag, and 0 means absent.
struct McnkHeader {
    std::uint32_t flags, column, row, layerCount, doodadCount;
    std::uint32_t mcvt, mcnr, mcly, mcrf, mcal, mcalSize, mcsh, mcshSize;
    std::uint32_t areaId, buildingCount;
    std::uint16_t holes, unused;
    std::array<std::byte, 24> clutter;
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

/// One MCNK. Its parts are found by the header's offsets, because their own sizes are wrong in stock files.
class McnkReader {
public:
    McnkReader(const Reader& file, std::size_t offset)
        : bytes_(file.slice(offset, chunkAt(file, offset, "MCNK").size() + 8)),
          header_(bytes_.slice(8, sizeof(McnkHeader), "MCNK header").at<McnkHeader>(0)) {
        // Those files keep the holes where the offset of the heights used to be.
        if (header_.hasFineHoles() && !hasTagAt(bytes_, header_.mcvt, "MCVT")) {
            refuseLaterExpansion(bytes_, "it has holes of single cells");
        }
    }

    void readSurface(TerrainChunk& chunk) const {
        chunk.holes = header_.holes;
        chunk.areaId = header_.areaId;
        chunk.heights = afterTagAt(bytes_, header_.mcvt, "MCVT").at<decltype(chunk.heights)>(0);
        for (float& height : chunk.heights) height += header_.baseHeight;
        if (!std::ranges::all_of(chunk.heights, [](float height) { return isCoordinate(height); })) {
            bytes_.from(header_.mcvt).fail("a height of the ground is out of range");
        }
        chunk.normals = afterTagAt(bytes_, header_.mcnr, "MCNR").at<decltype(chunk.normals)>(0);
    }

    std::array<Rgb8, kChunkVertices> colours() const {
        std::array<Rgb8, kChunkVertices> colours;
        colours.fill(kNeutralVertexColour);
        constexpr std::uint32_t kHasColours = 0x40;
        if (header_.mccv == 0 || (header_.flags & kHasColours) == 0) return colours;
        using Bgra = std::array<std::uint8_t, 4>;
        const auto stored = afterTagAt(bytes_, header_.mccv, "MCCV").at<std::array<Bgra, kChunkVertices>>(0);
        std::ranges::transform(stored, colours.begin(), [](Bgra c) { return Rgb8{c[2], c[1], c[0]}; });
        return colours;
    }

    std::vector<TerrainLayer> layers(TerrainBlend blend, std::size_t textureCount) const {
        if (header_.layerCount == 0) return {};
        if (header_.layerCount > kMaxTerrainLayers) {
            bytes_.fail(fmt::format("a chunk has {} layers, and 3.3.5a allows 4", header_.layerCount));
        }
        const Reader records = afterTagAt(bytes_, header_.mcly, "MCLY");
        std::vector<TerrainLayer> layers;
        layers.reserve(header_.layerCount);
        for (const MclyRecord& record : records.array<MclyRecord>(0, header_.layerCount, "MCLY")) {
            if (record.texture >= textureCount) {
                records.fail(fmt::format("a layer uses texture {} of {}", record.texture, textureCount));
            }
            const bool hasAlpha = record.hasAlpha() && !layers.empty();
            layers.push_back({record.texture, record.flags, hasAlpha ? alpha(record, blend) : Coverage{}});
        }
        return layers;
    }

    Coverage shadow() const {
        if (!header_.hasShadow()) return {};
        return withEdgeRule(decodeShadow(afterTagAt(bytes_, header_.mcsh, "MCSH")));
    }

    std::vector<LiquidPatch> oldLiquids() const {
        if (header_.mclq == 0 || header_.mclqSize <= 8) return {};
        return parseMclq(afterTagAt(bytes_, header_.mclq, "MCLQ").slice(0, header_.mclqSize - 8, "MCLQ"),
                         header_.flags);
    }

private:
    Coverage alpha(const MclyRecord& layer, TerrainBlend blend) const {
        // The size should count the 8 bytes of MCAL's header. Not taking them off also suits a writer that forgot.
        const Reader rest = afterTagAt(bytes_, header_.mcal, "MCAL");
        const Reader stored =
            rest.slice(0, std::min<std::size_t>(rest.size(), header_.mcalSize)).from(layer.alphaOffset, "alpha map");
        if (blend == TerrainBlend::Painted) return withEdgeRule(decodeFourBitAlpha(stored));
        return layer.isRunLengthCoded() ? decodeRunLengthAlpha(stored) : decodeEightBitAlpha(stored);
    }

    Coverage withEdgeRule(Coverage coverage) const {
        if (!header_.hasWholeMaps()) repeatEdges(coverage);
        return coverage;
    }

    Reader bytes_;
    McnkHeader header_;
};

TileHeader readTileHeader(const Reader& file) {
    checkMapVersion(file);
    constexpr std::size_t kOffset = kTileHeaderStart - 8;
    // From Cataclysm on, a tile is a root without an index of chunks, and other files that open with these.
    for (const std::string_view tag : {"MAMP", "MTEX", "MDID", "MMDX", "MDDF"}) {
        if (hasTagAt(file, kOffset, tag)) refuseLaterExpansion(file, "one part of a tile split over several files");
    }
    const Reader payload = chunkAt(file, kOffset, "MHDR");
    const auto header = payload.at<TileHeader>(0);
    if (header.mcin == 0) refuseLaterExpansion(payload, "a tile split over several files, with no MCIN");
    return header;
}

}  // namespace

Adt parseAdt(const Reader& file, TerrainBlend blend) {
    const TileHeader header = readTileHeader(file);
    const auto part = [&](std::uint32_t offset, std::string_view tag) {
        return offset != 0 ? chunkAt(file, kTileHeaderStart + offset, tag) : file.slice(kTileHeaderStart, 0);
    };
    // Nothing in these two is drawn, but they come last, so they show a file that was cut short.
    if ((header.flags & 1U) != 0) part(header.mfbo, "MFBO");
    part(header.mtxf, "MTXF");

    Adt adt;
    adt.textures = nameList(part(header.mtex, "MTEX"));
    adt.doodads =
        parseDoodadRecords(part(header.mddf, "MDDF"), nameList(part(header.mmdx, "MMDX"), part(header.mmid, "MMID")));
    adt.buildings =
        parseBuildingRecords(part(header.modf, "MODF"), nameList(part(header.mwmo, "MWMO"), part(header.mwid, "MWID")));

    const Reader index = part(header.mcin, "MCIN"), liquids = part(header.mh2o, "MH2O");
    adt.chunks.resize(kChunksPerTile);
    for (std::size_t i = 0; i < kChunksPerTile; ++i) {
        const McnkReader stored(file, index.at<std::uint32_t>(i * 16));
        TerrainChunk& chunk = adt.chunks[i];
        stored.readSurface(chunk);
        chunk.colours = stored.colours();
        chunk.layers = stored.layers(blend, adt.textures.size());
        chunk.shadow = stored.shadow();
        if (liquids.size() > 0) chunk.liquids = parseMh2o(liquids, i);
        if (chunk.liquids.empty()) chunk.liquids = stored.oldLiquids();
    }
    return adt;
}

}  // namespace skyproof::formats
