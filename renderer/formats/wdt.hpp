// WDT: which tiles a map has, and how to decode them.
#pragma once

#include <bitset>
#include <optional>
#include <vector>

#include "formats/grid.hpp"
#include "formats/placements.hpp"

namespace skyproof::formats {

/// How a map's alpha maps are stored, and with that how its ground textures blend.
enum class TerrainBlend : std::uint8_t {
    Painted,   ///< 4 bits: each layer is mixed over those before it.
    Weighted,  ///< 8 bits: the alphas are weights, and the first layer has what is left of 1.
};

constexpr bool isOnMap(TileKey tile) {
    return tile.x >= 0 && tile.x < kMapTiles && tile.y >= 0 && tile.y < kMapTiles;
}

struct Wdt {
    TerrainBlend blend = TerrainBlend::Painted;
    std::bitset<kTilesPerMap> present;
    /// The building of a map that is one WMO. Such a map has no tiles.
    std::optional<BuildingRecord> building;

    /// Whether the map has a tile. False beyond the map's edge.
    bool has(TileKey tile) const { return isOnMap(tile) && present[gridIndex(tile.y, tile.x, kMapTiles)]; }
    /// The tiles that the map has, row by row.
    std::vector<TileKey> tiles() const;
};

Wdt parseWdt(const Reader& file);

}  // namespace skyproof::formats
