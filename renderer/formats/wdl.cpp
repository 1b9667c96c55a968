#include "formats/wdl.hpp"

#include "formats/map_file.hpp"

namespace skyproof::formats {
namespace {

WdlTile wdlTile(const Reader& file, std::size_t offset, TileKey key) {
    WdlTile tile{key};
    Reader heights = chunkAt(file, offset, "MARE");
    tile.corners = heights.read<decltype(tile.corners)>();
    tile.centres = heights.read<decltype(tile.centres)>();
    const std::size_t next = offset + 8 + heights.size();
    if (hasTagAt(file, next, "MAHO")) tile.holeRows = chunkAt(file, next, "MAHO").at<decltype(tile.holeRows)>(0);
    return tile;
}

}  // namespace

Wdl parseWdl(const Reader& file) {
    checkMapVersion(file);
    refuseLaterChunk(file, "MLMD", "it has the chunk MLMD");
    const std::vector offsets = requireChunk(file, "MAOF").array<std::uint32_t>(0, kTilesPerMap, "MAOF");
    Wdl wdl;
    for (int i = 0; const std::uint32_t offset : offsets) {
        const TileKey key{i % kMapTiles, i / kMapTiles};
        ++i;
        if (offset == 0) continue;
        // A tile past the end of the file means truncation, which is damage.
        file.slice(offset, 8 + sizeof(WdlTile::corners) + sizeof(WdlTile::centres), "MARE");
        file.salvage("the tile is left out of the horizon", [&] { wdl.tiles.push_back(wdlTile(file, offset, key)); });
    }
    return wdl;
}

}  // namespace skyproof::formats
