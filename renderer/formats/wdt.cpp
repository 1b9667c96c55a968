#include "formats/wdt.hpp"

#include "formats/map_file.hpp"

namespace skyproof::formats {
namespace {

constexpr std::uint32_t kMapIsOneBuilding = 0x1;
constexpr std::uint32_t kMapHasWideAlpha = 0x4;
constexpr std::uint32_t kMapHasHeightTextures = 0x80;

BuildingRecord onlyBuilding(const Reader& file) {
    const Reader modf = requireChunk(file, "MODF");
    const std::vector records = parseBuildingRecords(modf, nameList(requireChunk(file, "MWMO")));
    if (records.empty()) modf.fail("the map is marked as one building, but places none");
    return records.front();
}

}  // namespace

std::vector<TileKey> Wdt::tiles() const {
    std::vector<TileKey> keys;
    for (int y = 0; y < kMapTiles; ++y) {
        for (int x = 0; x < kMapTiles; ++x) {
            if (has({x, y})) keys.push_back({x, y});
        }
    }
    return keys;
}

Wdt parseWdt(const Reader& file) {
    checkMapVersion(file);
    refuseLaterChunk(file, "MAID", "it names tiles by number, in MAID");
    const Reader header = requireChunk(file, "MPHD");
    const auto flags = header.at<std::uint32_t>(0);
    // A map that was converted to 3.3.5a keeps the later flag harmlessly, beside the one that this client reads.
    if ((flags & (kMapHasHeightTextures | kMapHasWideAlpha)) == kMapHasHeightTextures) {
        header.repair("the map has a later client's flag for blending textures by height", "the flag is ignored");
    }

    Wdt wdt;
    wdt.blend = (flags & kMapHasWideAlpha) != 0 ? TerrainBlend::Weighted : TerrainBlend::Painted;
    const Reader main = requireChunk(file, "MAIN").slice(0, kTilesPerMap * 8, "MAIN");
    for (std::size_t i = 0; i < kTilesPerMap; ++i) wdt.present[i] = (main.at<std::uint32_t>(i * 8) & 1U) != 0;
    if ((flags & kMapIsOneBuilding) == 0) return wdt;

    if (wdt.present.none()) {
        wdt.building = onlyBuilding(file);
    } else if (file.salvage("its tiles are drawn instead", [&] { wdt.building = onlyBuilding(file); })) {
        wdt.present.reset();
    }
    return wdt;
}

}  // namespace skyproof::formats
