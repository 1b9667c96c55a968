#include "run/warnings.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

namespace skyproof::run {
namespace {

using Warning = std::optional<std::string>;

Warning absentLightTables(const World& world, const RenderInputs& view) {
    if (view.environment.lighting.model != LightModel::Dbc || world.hasLightTables()) return {};
    return "the data has no light tables, so the lighting is classic";
}

Warning overriddenHour(const World& /*world*/, const RenderInputs& view) {
    const Environment& environment = view.environment;
    const std::optional<Hour> fixed = view.scene.map.fixedHour;
    if (!fixed || environment.timeOfDay) return {};
    const Hour asked = environment.gameTime < GameTime{0}
                           ? Hour{12}
                           : Calendar{environment.secondsPerDay}.read(environment.gameTime).hour;
    if (clockText(asked) == clockText(*fixed)) return {};
    return fmt::format(
        R"(Map.dbc fixes this map's hour, so {0} is drawn and not {1}; to see that hour, set "timeOfDay": "{1}" (--set timeOfDay={1}))",
        clockText(*fixed), clockText(asked));
}

Warning eyeUnderGround(const World& world, const RenderInputs& view) {
    if (view.scene.hidden.contains(Layer::Terrain)) return {};
    const WorldPoint& eye = view.camera.eye;
    const auto ground = world.groundHeightIn(view.scene, eye);
    if (!ground || eye.z >= ground->value) return {};
    // Caves and cellars are buildings, and lie under the terrain on purpose.
    if (std::ranges::count(world.objectsHolding(view.scene, eye), Layer::Buildings, &Hit::layer) > 0) return {};
    return fmt::format("the camera is {:.1f} yards under the ground, which is at z = {:.1f}", ground->value - eye.z,
                       ground->value);
}

/// Warns if no ground in view is within range. Casts a grid of rays, lowest row first, since that usually hits.
Warning groundOutOfRange(const World& world, const RenderInputs& view) {
    constexpr int kRows = 9, kColumns = 16;
    const Camera& camera = view.camera;
    const auto rayAt = [&](int row, int column) {
        return camera.rayThrough(
            {camera.size.width * (column + 0.5) / kColumns, camera.size.height * (1 - row / (kRows - 1.0))});
    };
    const bool looksAtSkyAlone = rayAt(0, kColumns / 2).z >= 0;
    if (view.scene.hidden.contains(Layer::Terrain) || looksAtSkyAlone || camera.orthographicYards) return {};

    const SkyFrame sky = world.sky(view.scene, view.environment, camera.eye);
    Scene inRange = view.scene;
    Yards& range = inRange.quality.viewDistance;
    if (!view.scene.hidden.contains(Layer::Fog)) range = sky.light.fogWithin(range).end;
    for (int row = 0; row < kRows; ++row) {
        for (int column = 0; column < kColumns; ++column) {
            if (!world.castRay(inRange, camera.eye, rayAt(row, column), sky.hour).empty()) return {};
        }
    }

    const std::optional ground = world.groundHeightIn(view.scene, camera.eye);
    if (ground && ground->value > camera.eye.z) return {};  // A camera under the ground has its own warning.
    return fmt::format(
        "the picture is nothing but fog or sky: no ground in view is within {:.0f} yards, where {} ends; {}",
        range.value, range < view.scene.quality.viewDistance ? "the fog" : "the view distance",
        ground ? fmt::format("the eye is {:.0f} yards above the ground", camera.eye.z - ground->value)
               : "the map has no ground under the eye");
}

}  // namespace

std::string clockText(Hour hour) {
    const auto minutes = std::lround(hour.value * 60);
    return fmt::format("{:02}:{:02}", minutes / 60 % 24, minutes % 60);
}

std::vector<std::string> warningsAbout(const World& world, const RenderInputs& view) {
    // These checks may read files that the picture does not need, so they allow damage. Only drawing decides whether a
    // damaged file is an error.
    RenderInputs tolerant = view;
    tolerant.scene.allowsDamage = true;

    std::vector<std::string> warnings;
    for (const auto check : {absentLightTables, overriddenHour, eyeUnderGround, groundOutOfRange}) {
        if (Warning warning = check(world, tolerant)) warnings.push_back(std::move(*warning));
    }
    return warnings;
}

}  // namespace skyproof::run
