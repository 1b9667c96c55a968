// The rows of Map.dbc and LiquidType.dbc.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <glm/vec2.hpp>

#include <skyproof/units.hpp>

#include "formats/liquid.hpp"
#include "formats/reader.hpp"

namespace skyproof::formats {

inline constexpr std::string_view kMapTableFile = "DBFilesClient\\Map.dbc";
inline constexpr std::string_view kLiquidTableFile = "DBFilesClient\\LiquidType.dbc";

struct MapRow {
    MapId id{};
    std::string folder;
    std::string name;
    std::optional<Hour> fixedHour;
};

enum class LiquidKind : std::uint8_t { Water, Ocean, Magma, Slime };

struct LiquidType {
    LiquidTypeId id = LiquidTypeId::Water;
    std::string name;
    LiquidKind kind = LiquidKind::Water;
    /// Under the surface, each brightness is multiplied by 1 - darkening x min(1, depth / darkestDepth).
    Yards darkestDepth;  ///< 0 for no darkening.
    float fogDarkening = 0, ambientDarkening = 0, directDarkening = 0;
    std::uint32_t lightParams = 0;  ///< The LightParams row that replaces all others under the surface; 0 for none.
    std::string texturePattern;     ///< A file's name, in which "%d" may stand for the frame, counted from 1.
    glm::vec2 scroll{0};            ///< How fast magma's or slime's texture moves, in repeats a second.
    bool deepensFast = true;        ///< Reaches its deep colour at a stored depth of 42, as a river does, not 255.
};

std::vector<MapRow> parseMapTable(const Reader& file);
std::vector<LiquidType> parseLiquidTable(const Reader& file);

}  // namespace skyproof::formats
