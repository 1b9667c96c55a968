#include "formats/placements.hpp"

#include <fmt/core.h>

#include "formats/map_file.hpp"

namespace skyproof::formats {
namespace {

constexpr std::size_t kMaxObjectRecords = 262144;

glm::vec3 recordVector(const Reader& record, std::size_t offset) {
    const auto vector = record.at<glm::vec3>(offset);
    if (!isCoordinate(vector.x) || !isCoordinate(vector.y) || !isCoordinate(vector.z)) {
        record.from(offset).fail("an object's position, rotation or bounds are out of range");
    }
    return vector;
}

ObjectRecord objectRecord(const Reader& record, const std::vector<std::string>& names) {
    const auto name = record.at<std::uint32_t>(0);
    if (name >= names.size()) record.fail(fmt::format("an object uses name {} of {}", name, names.size()));
    if (names[name].empty()) record.fail("an object's name is empty");
    return {names[name], record.at<UniqueId>(4), recordVector(record, 8), recordVector(record, 20)};
}

template <typename Parse>
auto objectRecords(Reader chunk, std::size_t recordSize, Parse parse) {
    if (chunk.size() / recordSize > kMaxObjectRecords) {
        chunk.fail(fmt::format("there are more than the limit of {} objects", kMaxObjectRecords));
    }
    std::vector<decltype(parse(chunk))> records;
    records.reserve(chunk.size() / recordSize);
    while (chunk.remaining() > 0) records.push_back(parse(chunk.take(recordSize, "object record")));
    return records;
}

}  // namespace

std::vector<DoodadRecord> parseDoodadRecords(const Reader& mddf, const std::vector<std::string>& names) {
    return objectRecords(mddf, 36, [&](const Reader& record) {
        constexpr unsigned kNamedByFileId = 0x40;
        if ((record.at<std::uint16_t>(34) & kNamedByFileId) != 0 && record.at<std::uint32_t>(0) >= names.size()) {
            refuseLaterExpansion(record, "it names models by number");
        }
        DoodadRecord doodad{objectRecord(record, names)};
        doodad.scale = float(record.at<std::uint16_t>(32)) / 1024;
        return doodad;
    });
}

std::vector<BuildingRecord> parseBuildingRecords(const Reader& modf, const std::vector<std::string>& names) {
    return objectRecords(modf, 64, [&](const Reader& record) {
        return BuildingRecord{objectRecord(record, names), recordVector(record, 32), recordVector(record, 44),
                              record.at<std::uint16_t>(58)};
    });
}

}  // namespace skyproof::formats
