#include "formats/adt.hpp"

#include <fmt/core.h>

#include "formats/adt_chunk.hpp"
#include "formats/adt_liquid.hpp"
#include "formats/map_file.hpp"

namespace skyproof::formats {
namespace {

/// MHDR's offsets count from its payload, and 0 means absent.
constexpr std::size_t kTileHeaderStart = 20;
struct TileHeader {
    std::uint32_t flags, mcin, mtex, mmdx, mmid, mwmo, mwid, mddf, modf, mfbo, mh2o, mtxf;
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

/// The payload of a top-level chunk that MHDR points to, or empty if there is none. A chunk that runs past the end of
/// the file means truncation, which is damage.
Reader tilePart(const Reader& file, std::uint32_t offset, std::string_view tag) {
    const Reader none = file.slice(kTileHeaderStart, 0);
    if (offset == 0) return none;
    const Reader stated = file.slice(kTileHeaderStart + offset, 8, tag);
    if (hasTagAt(stated, 0, tag)) return chunkAt(file, kTileHeaderStart + offset, tag);

    const std::optional found = findChunk(file, tag);
    stated.repair(fmt::format("expected the chunk {}", tag),
                  found ? "it is read from where it is" : "the tile does without it");
    return found.value_or(none);
}

/// A reader from an MCNK's tag to the end of the file.
Reader mcnkAt(const Reader& file, std::size_t offset) {
    const bool isTagged = hasTagAt(file.slice(offset, 8, "MCNK"), 0, "MCNK");
    if (isTagged) chunkAt(file, offset, "MCNK");  // Refuses a file that was cut short.
    return file.from(offset);
}

void readChunks(const Reader& file, const TileHeader& header, std::optional<TerrainBlend> blend, AdtParts parts,
                Adt& adt) {
    constexpr std::size_t kIndexEntryBytes = 16;
    constexpr std::uint16_t kAllHoles = 0xFFFF;
    const Reader index = tilePart(file, header.mcin, "MCIN");
    const Reader liquids = tilePart(file, parts.liquids ? header.mh2o : 0, "MH2O");

    adt.chunks.resize(kChunksPerTile);
    std::size_t lost = 0;
    for (std::size_t i = 0; i < kChunksPerTile; ++i) {
        const Reader mcnk = mcnkAt(file, index.at<std::uint32_t>(i * kIndexEntryBytes));
        TerrainChunk& chunk = adt.chunks[i];
        const auto readGround = [&] {
            if (parts.heights) readChunkHeights(mcnk, chunk);
            if (parts.paint) readChunkPaint(mcnk, blend, adt.textures.size(), chunk);
        };
        if (lost + 1 == kChunksPerTile) {
            readGround();  // A tile with no readable chunk is damaged, so let the error escape.
        } else if (!mcnk.salvage("the chunk becomes a hole", readGround)) {
            chunk.holes = kAllHoles;
            ++lost;
        }

        if (!parts.liquids) continue;
        mcnk.salvage(kLiquidLeftOut, [&] {
            if (liquids.size() > 0) chunk.liquids = parseMh2o(liquids, i);
            if (chunk.liquids.empty() && hasTagAt(mcnk, 0, "MCNK")) chunk.liquids = readChunkLiquids(mcnk);
        });
    }
}

}  // namespace

Adt parseAdt(const Reader& file, std::optional<TerrainBlend> blend, AdtParts parts) {
    const TileHeader header = readTileHeader(file);
    const auto part = [&](std::uint32_t offset, std::string_view tag) { return tilePart(file, offset, tag); };

    // MFBO is not drawn, but it and MTXF come last, so reading them detects a truncated file.
    if ((header.flags & 1U) != 0) part(header.mfbo, "MFBO");
    Adt adt{.textureFlags = part(header.mtxf, "MTXF").all<std::uint32_t>()};
    if (parts.paint) adt.textures = nameList(part(header.mtex, "MTEX"));
    if (parts.doodads) {
        adt.doodads = parseDoodadRecords(part(header.mddf, "MDDF"),
                                         nameList(part(header.mmdx, "MMDX"), part(header.mmid, "MMID")));
    }
    if (parts.buildings) {
        adt.buildings = parseBuildingRecords(part(header.modf, "MODF"),
                                             nameList(part(header.mwmo, "MWMO"), part(header.mwid, "MWID")));
    }
    if (parts.heights || parts.paint || parts.liquids) readChunks(file, header, blend, parts, adt);
    return adt;
}

}  // namespace skyproof::formats
