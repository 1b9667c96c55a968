// Light, LightParams, their bands and LightSkybox, joined up and checked; and the zone outlines of later clients.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include <skyproof/sky.hpp>

#include "assets/loader.hpp"

namespace skyproof::sky {

enum class LightId : std::uint32_t {};
enum class LightParamsId : std::uint32_t {};

/// The colour bands that are used, by their index in LightIntBand.
enum ColourBand : std::uint8_t {
    kDirectBand = 0,
    kAmbientBand = 1,
    kZenithBand = 2,  // The four rings follow it.
    kFogBand = 7,
    kHighlightBand = 9,
    kCloudSunlitBand = 10,
    kCloudShadeBand = 11,
    kCloudBaseBand = 12,
    kOceanShallowBand = 14,
    kOceanDeepBand = 15,
    kRiverShallowBand = 16,
    kRiverDeepBand = 17,
    kColourBands = 18,
};

enum NumberBand : std::uint8_t { kFogEndBand = 0, kFogFractionBand = 1, kCloudDensityBand = 3, kNumberBands = 6 };

/// One light's whole day in one kind of weather.
struct LightParams {
    std::array<Gradient<Colour>, kColourBands> colours;
    std::array<Gradient<float>, kNumberBands> numbers;
    float riverShallowOpacity = 1, riverDeepOpacity = 1, oceanShallowOpacity = 1, oceanDeepOpacity = 1;
    std::optional<Skybox> skybox;
    float glow = 0;
};

struct LightVolume {
    /// The LightParams for an eye in the air, and for one under water.
    struct Pair {
        LightParamsId air{}, water{};
    };

    LightId id{};
    glm::dvec3 centre{0};  ///< In light space. All zero marks a map's default light.
    Yards inner, outer;
    Pair clear, storm;  ///< An empty storm slot falls back to clear weather, and clear water to clear air.
};

/// An outline in world X and Y, inside which a light applies whatever its radii.
struct LightZone {
    LightId light{};
    std::vector<glm::dvec2> outline;
};

struct MapLights {
    std::optional<LightId> fallback;  ///< The map's default light.
    std::vector<LightId> volumes;     ///< The map's positioned lights.
    std::vector<LightZone> zones;
};

/// The joined tables. Every id that they refer to is present.
struct LightTables {
    std::map<LightId, LightVolume> lights;
    std::map<LightParamsId, LightParams> params;
    std::map<MapId, MapLights> maps;
};

/// The light that is used for a map with no default light.
inline constexpr LightId kGlobalLight{1};

/// Every light that applies anywhere on a map.
std::vector<LightId> lightsOf(const LightTables& tables, std::optional<MapId> map);

inline constexpr std::string_view kLightTableFile = "DBFilesClient\\Light.dbc";

/// Returns none if there is no Light.dbc, or if a table that it needs is absent or damaged. A row that cannot be
/// understood is skipped, and logged as a repair.
std::optional<LightTables> loadLightTables(assets::Loader& loader);

}  // namespace skyproof::sky
