// WDL: a whole map's ground at one cell a chunk, for the horizon.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include <skyproof/units.hpp>

#include "formats/grid.hpp"
#include "formats/reader.hpp"

namespace skyproof::formats {

/// Heights are absolute yards, row by row.
struct WdlTile {
    TileKey key;
    std::array<std::int16_t, std::size_t{17} * 17> corners{};
    std::array<std::int16_t, kChunksPerTile> centres{};
    std::array<std::uint16_t, kTileChunks> holeRows{};

    bool isHole(int chunkRow, int chunkColumn) const {
        return (holeRows[std::size_t(chunkRow)] >> chunkColumn & 1) != 0;
    }
};

struct Wdl {
    std::vector<WdlTile> tiles;  ///< The tiles that the file has, row by row.
};

Wdl parseWdl(const Reader& file);

}  // namespace skyproof::formats
