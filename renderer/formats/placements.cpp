#include "formats/placements.hpp"

#include <fmt/core.h>

#include "formats/map_file.hpp"

namespace skyproof::formats {
namespace {

constexpr std::size_t kMaxObjectRecords = 262144;

ObjectRecord objectRecord(const Reader& record, const std::vector<std::string>& names) {
    const auto name = record.at<std::uint32_t>(0);
    if (name >= names.size()) record.fail(fmt::format("an object uses name {} of {}", name, names.size()));
    if (names[name].empty()) record.fail("an object's name is empty");
    return {names[name], record.at<UniqueId>(4), checkPosition(record, record.at<glm::vec3>(8), "an object's position"),
            checkPosition(record, record.at<glm::vec3>(20), "an object's rotation")};
}

template <typename Parse>
auto objectRecords(Reader chunk, std::size_t recordSize, Parse parse) {
    if (chunk.size() / recordSize > kMaxObjectRecords) {
        chunk.fail(fmt::format("there are more than the limit of {} objects", kMaxObjectRecords));
    }
    std::vector<decltype(parse(chunk))> records;
    records.reserve(chunk.size() / recordSize);
    for (std::size_t offset = 0; offset < chunk.size(); offset += recordSize) {
        chunk.salvage("the object is left out",
                      [&] { records.push_back(parse(chunk.slice(offset, recordSize, "object record"))); });
    }
    return records;
}

}  // namespace

std::vector<DoodadRecord> parseDoodadRecords(const Reader& mddf, const std::vector<std::string>& names) {
    return objectRecords(mddf, 36, [&](const Reader& record) {
        constexpr unsigned kNamedByFileId = 0x40;
        if ((record.at<std::uint16_t>(34) & kNamedByFileId) != 0 && record.at<std::uint32_t>(0) >= names.size()) {
            record.fail("an object names its model by number, as later expansions do");
        }
        DoodadRecord doodad{objectRecord(record, names)};
        doodad.scale = float(record.at<std::uint16_t>(32)) / 1024;
        return doodad;
    });
}

std::vector<BuildingRecord> parseBuildingRecords(const Reader& modf, const std::vector<std::string>& names) {
    return objectRecords(modf, 64, [&](const Reader& record) {
        BuildingRecord building{objectRecord(record, names), record.at<glm::vec3>(32), record.at<glm::vec3>(44),
                                record.at<std::uint16_t>(58)};
        if (!isPosition(building.boundsMin) || !isPosition(building.boundsMax)) {
            record.repair("a building's bounds are out of range", "its position stands for them");
            building.boundsMin = building.boundsMax = building.position;
        }
        return building;
    });
}

}  // namespace skyproof::formats
