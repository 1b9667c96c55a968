#include "demo/write/map.hpp"

namespace skyproof::demo {
namespace {

Writer startWdt(u32 flags, std::span<const TileKey> tiles) {
    std::vector<std::uint64_t> present(4096);
    for (const TileKey tile : tiles) present[tile.y * 64 + tile.x] = 1;
    Writer out;
    out.chunk("MVER", Writer::of(18));
    out.chunk("MPHD", Writer::of(std::array<u32, 8>{flags}));
    out.chunk("MAIN", Writer::of(present));
    return out;
}

}  // namespace

Bytes encodeWdt(std::span<const TileKey> tiles, TileFormat format) {
    constexpr u32 kVertexColours = 0x2, kWeightedAlpha = 0x4;
    Writer out = startWdt(kVertexColours | (format.weighted() ? kWeightedAlpha : 0), tiles);
    out.chunk("MWMO");
    return out.bytes();
}

Bytes encodeWdt(const Placement& building) {
    constexpr u32 kOneBuilding = 0x1;
    Writer out = startWdt(kOneBuilding, {}), record;
    putBuildingRecord(record, building, 0, Datum::Origin);
    out.chunk("MWMO", Writer::of(building.model, '\0'));
    out.chunk("MODF", record);
    return out.bytes();
}

Bytes encodeWdl(std::span<const TileKey> tiles, const std::function<float(vec2)>& heightAt) {
    Writer out;
    out.chunk("MVER", Writer::of(18));
    for (const char* empty : {"MWMO", "MWID", "MODF"}) out.chunk(empty);
    const u32 offsets = out.chunk("MAOF", Writer::of(std::array<u32, 4096>{})) + 8;
    for (const TileKey tile : tiles) {
        Writer heights;
        for (const int side : {17, 16}) {  // The chunks' corners, then their centres.
            const int inset = side == 17 ? 0 : 4;
            for (int i = 0; i < side * side; ++i) {
                const int column = i % side * 8 + inset, row = i / side * 8 + inset;
                heights.put(i16(floorToInt(heightAt(gridPoint(tile, column, row)) + 0.5F)));
            }
        }
        out.patch(offsets + 4 * (tile.y * 64 + tile.x), out.chunk("MARE", heights));
        out.chunk("MAHO", Writer::of(std::array<u16, 16>{}));
    }
    return out.bytes();
}

}  // namespace skyproof::demo
