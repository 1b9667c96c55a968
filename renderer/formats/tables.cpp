#include "formats/tables.hpp"

#include "formats/dbc.hpp"

namespace skyproof::formats {

std::vector<MapRow> parseMapTable(const Reader& file) {
    std::vector<MapRow> maps;
    for (const DbcRow& row : parseDbc(file, 66)) {
        MapRow& map = maps.emplace_back(MapRow{MapId{row.id()}, row.stringAt(1), row.localisedAt(5)});
        if (const std::int32_t minutes = row.signedAt(62); minutes >= 0) map.fixedHour = Hour{minutes % 1440 / 60.0};
    }
    return maps;
}

std::vector<LiquidType> parseLiquidTable(const Reader& file) {
    // Water has other things in these fields, and the stock table leaves stale bytes in unused ones.
    const auto speedAt = [](const DbcRow& row, std::size_t field) {
        return row.unsignedAt(3) >= unsigned(LiquidKind::Magma) ? row.finiteAt(field) : 0;
    };
    std::vector<LiquidType> types;
    for (const DbcRow& row : parseDbc(file, 45)) {
        row.salvage(kRowLeftOut, [&] {
            if (row.unsignedAt(3) > unsigned(LiquidKind::Slime)) row.fail(3, "the kind of liquid is not 0 to 3");
            types.push_back({.id = LiquidTypeId{row.id()},
                             .name = row.stringAt(1),
                             .kind = LiquidKind(row.unsignedAt(3)),
                             .darkestDepth = {row.finiteAt(6)},
                             .fogDarkening = row.finiteAt(7),
                             .ambientDarkening = row.finiteAt(8),
                             .directDarkening = row.finiteAt(9),
                             .lightParams = row.unsignedAt(10),
                             .texturePattern = row.stringAt(15),
                             .scroll = {speedAt(row, 23), speedAt(row, 24)},
                             .deepensFast = row.unsignedAt(41) == 0});
        });
    }
    return types;
}

}  // namespace skyproof::formats
