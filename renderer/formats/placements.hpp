// The records by which a map places its objects. They are in placement space: see world/coordinates.hpp.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include <skyproof/units.hpp>

#include "formats/reader.hpp"

namespace skyproof::formats {

/// What MDDF and MODF records have in common. Every number is finite.
struct ObjectRecord {
    std::string file;  ///< As the map spells it, so a doodad's may end in .mdx or .mdl.
    UniqueId uniqueId{};
    glm::vec3 position{0};
    glm::vec3 rotationDegrees{0};
    float scale = 1;
};

/// MDDF: an M2.
struct DoodadRecord : ObjectRecord {};

/// MODF: a WMO. Its scale is always 1.
struct BuildingRecord : ObjectRecord {
    glm::vec3 boundsMin{0}, boundsMax{0};
    std::uint16_t doodadSet = 0;  ///< Drawn in addition to set 0.
};

/// Both parsers take a chunk's payload, and the names that its records index.
std::vector<DoodadRecord> parseDoodadRecords(const Reader& mddf, const std::vector<std::string>& names);
std::vector<BuildingRecord> parseBuildingRecords(const Reader& modf, const std::vector<std::string>& names);

}  // namespace skyproof::formats
