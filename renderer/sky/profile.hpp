// A map's artistic constants.
#pragma once

#include <string>
#include <vector>

#include <skyproof/scene.hpp>
#include <skyproof/sky.hpp>

#include "formats/reader.hpp"

namespace skyproof::sky {

/// A SkyProfile with every field resolved.
struct Profile {
    SkyModel model = SkyModel::Arc;
    Degrees latitude{45};
    double season = 0;
    Degrees tilt, yawOffset;
    double driftRadiansPerSecond = 1e-5;  ///< Barely perceptible: under a degree in a default game day.
    std::vector<MoonId> moons{MoonId::WhiteLady, MoonId::BlueChild};
    std::string skybox;
    SkyboxTiming skyboxTiming = SkyboxTiming::Looping;
    float horizonGlow = 1;
    PhaseStarts phases;
    bool debugStars = false;
    bool stars = true;
};

/// What a data root's settings file says of one map.
struct MapProfile {
    std::string map;  ///< The map's id in decimal, or its folder's name in any case.
    SkyProfile overrides;
};

inline constexpr std::string_view kSettingsFile = "skyproof.json";

/// Throws a DataError that lists all that is wrong with the file.
std::vector<MapProfile> parseMapProfiles(const formats::Reader& file);

/// The map's built-in profile, overridden by each entry of `fromData` that names the map, and then by `own`.
Profile profileFor(const Map& map, LightModel lighting, const std::vector<MapProfile>& fromData, const SkyProfile& own);

}  // namespace skyproof::sky
