#include "sky/profile.hpp"

#include "assets/name.hpp"
#include "formats/json_node.hpp"

namespace skyproof::sky {
namespace {

using formats::assignIfRead;

bool namesMap(const std::string& name, const Map& map) {
    return (map.id && name == std::to_string(std::uint32_t(*map.id))) ||
           assets::AssetName(name) == assets::AssetName(map.folder);
}

/// Matches by id, or by folder if the map has no id.
bool isStockMap(const Map& map, MapId id, const std::string& folder) {
    return map.id ? *map.id == id : namesMap(folder, map);
}

Profile builtInProfile(const Map& map) {
    // Artistic choices: Outland's alien sky is tilted, moonless and turns five times as fast as Azeroth's, and
    // Northrend's turns twice as fast.
    if (isStockMap(map, MapId{530}, "Expansion01")) {
        return {.tilt = {15}, .yawOffset = {45}, .driftRadiansPerSecond = 5e-5, .moons = {}};
    }
    if (isStockMap(map, MapId{571}, "Northrend")) return {.driftRadiansPerSecond = 2e-5};
    return {};
}

void applyOverrides(Profile& profile, const SkyProfile& with) {
    assignIfRead(profile.model, with.model);
    assignIfRead(profile.latitude, with.latitude);
    assignIfRead(profile.season, with.season);
    assignIfRead(profile.tilt, with.tilt);
    assignIfRead(profile.yawOffset, with.yawOffset);
    assignIfRead(profile.driftRadiansPerSecond, with.driftRadiansPerSecond);
    assignIfRead(profile.moons, with.moons);
    assignIfRead(profile.skybox, with.skybox);
    assignIfRead(profile.skyboxTiming, with.skyboxTiming);
    assignIfRead(profile.horizonGlow, with.horizonGlow);
    assignIfRead(profile.phases, with.phases);
    assignIfRead(profile.debugStars, with.debugStars);
    assignIfRead(profile.stars, with.stars);
}

}  // namespace

Profile profileFor(const Map& map, LightModel lighting, const std::vector<MapProfile>& fromData,
                   const SkyProfile& own) {
    Profile profile = builtInProfile(map);
    // The game's tables put sunset at 21:00, which only the client's own path agrees with.
    profile.model = lighting == LightModel::Dbc ? SkyModel::Client : SkyModel::Arc;
    for (const MapProfile& entry : fromData) {
        if (namesMap(entry.map, map)) applyOverrides(profile, entry.overrides);
    }
    applyOverrides(profile, own);
    return profile;
}

}  // namespace skyproof::sky
