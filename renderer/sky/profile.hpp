// A map's artistic constants.
#pragma once

#include <string>
#include <vector>

#include <skyproof/scene.hpp>
#include <skyproof/sky.hpp>

#include "formats/reader.hpp"

namespace skyproof::sky {

/// A SkyProfile with every choice made.
struct Profile {
    SkyModel model = SkyModel::Arc;
    Degrees latitude{45};
    double season = 0;
    Degrees tilt, yawOffset;
    double driftRadiansPerSecond = 1e-5;
    std::vector<MoonId> moons{MoonId::WhiteLady, MoonId::BlueChild};
    std::string skybox;
    SkyboxTiming skyboxTiming = SkyboxTiming::Looping;
    float horizonGlow = 1;
    PhaseStarts phases;
    bool debugStars = false;
};

/// What a data root's settings file says of one map.
struct MapProfile {
    std::string map;  ///< Its id in decimal, or its folder's name in any case.
    SkyProfile overrides;
};

inline constexpr std::string_view kSettingsFile = "skyproof.json";

/// Throws a DataError that lists all that is wrong with the file.
std::vector<MapProfile> parseMapProfiles(const formats::Reader& file);

/// The map's built-in profile, under each of the data's that names the map, under the checkpoint's own.
Profile profileFor(const Map& map, LightModel lighting, const std::vector<MapProfile>& fromData, const SkyProfile& own);

}  // namespace skyproof::sky
