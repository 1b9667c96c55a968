#include "demo/write/adt.hpp"

#include <ranges>

namespace skyproof::demo {
namespace {

/// Writes a run-length alpha map. Runs stop at the end of each row, since the game decodes a row at a time.
void putRuns(Writer& out, const AlphaMap& alpha) {
    for (int at = 0; at < std::ssize(alpha);) {
        const int rowEnd = at / 64 * 64 + 64;
        const auto startsRun = [&](int i) {
            return i + 2 < rowEnd && alpha[i] == alpha[i + 1] && alpha[i] == alpha[i + 2];
        };
        int end = at + 1;
        if (startsRun(at)) {
            while (end < rowEnd && alpha[end] == alpha[at]) ++end;
            out.put(u8(0x80 | (end - at)), alpha[at]);
        } else {
            while (end < rowEnd && !startsRun(end)) ++end;
            out.put(u8(end - at), std::span(alpha).subspan(at, end - at));
        }
        at = end;
    }
}

void putAlphaMap(Writer& out, const AlphaMap& alpha, AlphaEncoding encoding) {
    if (encoding == AlphaEncoding::RunLength) return putRuns(out, alpha);
    if (encoding == AlphaEncoding::EightBit) return out.put(alpha);
    std::array<u8, 2048> packed{};
    for (std::size_t i = 0; i < packed.size(); ++i) packed[i] = alpha[2 * i] >> 4 | (alpha[2 * i + 1] & 0xF0);
    out.put(packed);
}

/// Turns each layer's alpha into its weight: the share of it that shows through the layers above.
std::vector<PaintLayer> asWeights(std::vector<PaintLayer> layers) {
    AlphaMap showing;
    showing.fill(255);
    for (PaintLayer& layer : std::views::reverse(layers)) {
        for (std::size_t i = 0; i < showing.size(); ++i) {
            layer.alpha[i] = layer.alpha[i] * showing[i] / 255;
            showing[i] -= layer.alpha[i];
        }
    }
    return layers;
}

/// The payloads of MCLY and MCAL.
std::pair<Writer, Writer> encodeLayers(const std::vector<PaintLayer>& layers, AlphaEncoding encoding) {
    const u32 alphaFlags = encoding == AlphaEncoding::RunLength ? 0x300 : 0x100;
    Writer records, maps;
    for (const PaintLayer& layer : layers) {
        const bool first = &layer == layers.data();
        records.put(layer.texture, layer.flags | (first ? 0 : alphaFlags), maps.size(), layer.groundEffect);
        if (!first) putAlphaMap(maps, layer.alpha, encoding);
    }
    return {records, maps};
}

/// For each row of cells, two bits a cell: the topmost layer that covers most of the cell's middle.
std::array<u16, 8> clutterLayersOf(const std::vector<PaintLayer>& layers) {
    std::array<u16, 8> rows{};
    for (std::size_t cell = 0; cell < 64; ++cell) {
        const std::size_t row = cell / 8, column = cell % 8, middle = (8 * row + 4) * 64 + 8 * column + 4;
        std::size_t top = 0;
        for (std::size_t layer = 1; layer < layers.size(); ++layer)
            top = layers[layer].alpha[middle] > 127 ? layer : top;
        rows[row] |= u16(top << 2 * column);
    }
    return rows;
}

/// The indices of the objects that overlap a chunk.
std::vector<u32> overlapping(const std::vector<Box>& objects, vec2 northWest) {
    std::vector<u32> indices;
    for (u32 i = 0; i < objects.size(); ++i) {
        if (overlapsSquare(objects[i], northWest, 8 * kCellYards)) indices.push_back(i);
    }
    return indices;
}

struct ObjectBounds {
    std::vector<Box> doodads, buildings;
};

void putVertices(Writer& out, const GroundChunk& chunk, float base) {
    constexpr u32 kHeightsAt = 0x14, kNormalsAt = 0x18, kTintsAt = 0x74;
    std::array<float, 145> heights{};
    std::array<std::array<u8, 4>, 145> tints{};
    std::array<std::int8_t, 435> normals{};
    for (int i = 0; i < 145; ++i) {
        const GroundVertex& vertex = chunk.vertices[i];
        heights[i] = vertex.height - base;
        tints[i] = bgra({vertex.tint * (127.0F / 255), 1});
        for (int axis = 0; axis < 3; ++axis)
            normals[3 * i + axis] = std::int8_t(floorToInt(vertex.normal[axis] * 127 + 0.5F));
    }
    out.patch(kHeightsAt, 8 + out.chunk("MCVT", Writer::of(heights)));
    out.patch(kTintsAt, 8 + out.chunk("MCCV", Writer::of(tints)));
    out.patch(kNormalsAt, 8 + out.chunk("MCNR", Writer::of(normals)));
    out.zeros(13);  // The game expects these, though the size leaves them out.
}

/// Offsets in the header count from the chunk's own tag, 8 bytes before it.
Writer encodeMcnk(const Tile& tile, int index, TileFormat format, const ObjectBounds& objects) {
    const GroundChunk& chunk = tile.chunks[index];
    const int column = index % 16, row = index / 16;
    const vec2 corner = gridPoint(tile.key, column * 8, row * 8);
    const float base = chunk.vertices[0].height;
    const auto doodads = overlapping(objects.doodads, corner), buildings = overlapping(objects.buildings, corner);
    const auto [layers, maps] = encodeLayers(format.weighted() ? asWeights(chunk.layers) : chunk.layers, format.alpha);
    u32 flags = format.alpha == AlphaEncoding::ShortNibbles ? 0x40 : 0x8040;

    Writer out = Writer::of(flags, column, row, u32(chunk.layers.size()), u32(doodads.size()));
    out.align(128);
    out.patch(0x38, u32(buildings.size()));
    out.patch(0x3C, chunk.holes);
    out.patch(0x40, clutterLayersOf(chunk.layers));
    out.patch(0x68, vec3(corner, base));
    putVertices(out, chunk, base);
    out.patch(0x1C, 8 + out.chunk("MCLY", layers));
    out.patch(0x20, 8 + out.chunk("MCRF", Writer::of(doodads, buildings)));
    if (std::ranges::max(chunk.shadow) != 0) {
        flags |= 0x1U;
        out.patch(0x2C, std::array{8 + out.chunk("MCSH", Writer::of(chunk.shadow)), u32(sizeof(chunk.shadow))});
    }
    out.patch(0x24, std::array{8 + out.chunk("MCAL", maps), 8 + maps.size()});
    if (format.oldLiquids && !tile.pools[index].empty()) {
        for (const ChunkLiquid& pool : tile.pools[index]) flags |= 2U << int(pool.liquid);
        const Writer blocks = encodeMclq(tile.pools[index], index);
        // MCLQ's own size is 0, as in the game's files.
        out.patch(0x60, std::array{8 + out.chunk("MCLQ"), 8 + blocks.size()});
        out.put(blocks);
    }
    out.patch(0x58, 8 + out.chunk("MCSE"));
    out.patch(0, flags);
    return out;
}

/// Model names, each stored once and found through a list of offsets.
struct NameList {
    std::vector<std::string_view> names;
    Writer text, offsets;

    u32 indexOf(std::string_view name) {
        const auto index = u32(std::ranges::find(names, name) - names.begin());
        if (index == names.size()) {
            names.push_back(name);
            offsets.put(text.string(name));
        }
        return index;
    }
};

}  // namespace

Bytes encodeAdt(const Tile& tile, TileFormat format) {
    Writer textures, doodads, buildings;
    NameList doodadNames, buildingNames;
    ObjectBounds objects;
    for (const std::string& name : tile.textures) textures.string(name);
    for (const Placement& doodad : tile.doodads) {
        putDoodadRecord(doodads, doodad, doodadNames.indexOf(doodad.model));
        objects.doodads.push_back(doodad.worldBounds());
    }
    for (const Placement& building : tile.buildings) {
        putBuildingRecord(buildings, building, buildingNames.indexOf(building.model));
        objects.buildings.push_back(building.worldBounds());
    }

    Writer out;
    out.chunk("MVER", Writer::of(18));
    const u32 header = out.chunk("MHDR", Writer::of(std::array<u32, 16>{})) + 8;
    const auto listed = [&](u32 slot, std::string_view tag, const Writer& payload) {
        const u32 start = out.chunk(tag, payload);
        out.patch(header + 4 * slot, start - header);
        return start + 8;
    };
    const u32 index = listed(1, "MCIN", Writer::of(std::array<u32, 1024>{}));
    listed(2, "MTEX", textures);
    listed(3, "MMDX", doodadNames.text);
    listed(4, "MMID", doodadNames.offsets);
    listed(5, "MWMO", buildingNames.text);
    listed(6, "MWID", buildingNames.offsets);
    listed(7, "MDDF", doodads);
    listed(8, "MODF", buildings);
    if (!format.oldLiquids && !std::ranges::all_of(tile.pools, &ChunkLiquids::empty))
        listed(10, "MH2O", encodeMh2o(tile.pools));
    for (int chunk = 0; chunk < 256; ++chunk) {
        const Writer payload = encodeMcnk(tile, chunk, format, objects);
        out.patch(index + 16 * chunk, std::array{out.chunk("MCNK", payload), payload.size() + 8});
    }
    return out.bytes();
}

}  // namespace skyproof::demo
