#include "run/causes/conditions.hpp"

#include <array>
#include <cmath>

#include <fmt/core.h>

#include "files/text.hpp"

namespace skyproof::run {
namespace {

using report::Change;

/// With few enough digits that every machine agrees, and no -0.
std::string briefly(double value, int decimals = 2) {
    return fmt::format("{}", files::roundedTo(decimals, value));
}

template <glm::length_t kChannels>
std::string hexColour(const glm::vec<kChannels, float>& colour) {
    std::string text = "#";
    for (int i = 0; i < kChannels; ++i) text += fmt::format("{:02x}", std::lround(std::max(colour[i], 0.0F) * 255));
    return text;
}

std::string bearingOf(const glm::vec3& direction) {
    const Pose pose = Pose::facing(direction, {});
    return fmt::format("yaw {} pitch {}", briefly(pose.yaw.value), briefly(pose.pitch.value));
}

std::string timeText(const View& /*view*/, const SkyFrame& sky) {
    const long seconds = std::lround(sky.hour.value * 3600);
    return fmt::format("day {} {:02}:{:02}:{:02} ({} s)", sky.day, seconds / 3600, seconds / 60 % 60, seconds % 60,
                       briefly(sky.gameTime.value, 3));
}

std::string qualityText(const View& view, const SkyFrame& /*sky*/) {
    const Quality& quality = view.scene.quality;
    return fmt::format("view {}, terrain detail {}, doodads {}", quality.viewDistance.value,
                       quality.terrainDetailDistance.value, quality.doodadDistance.value);
}

std::string focusText(const View& view, const SkyFrame& /*sky*/) {
    const WorldPoint& focus = view.focus.position;
    if (focus == view.camera.eye) return "the eye";
    return fmt::format("{}, {}, {}", briefly(focus.x), briefly(focus.y), briefly(focus.z));
}

std::string lightText(const View& /*view*/, const SkyFrame& sky) {
    return fmt::format("direct {} at {}, ambient {}, windows {}", hexColour(sky.light.direct),
                       bearingOf(sky.light.towardLight), hexColour(sky.light.ambient), briefly(sky.nightGlow));
}

std::string waterText(const View& /*view*/, const SkyFrame& sky) {
    const Light& light = sky.light;
    return fmt::format("ocean {} {}, river {} {}", hexColour(light.oceanShallow), hexColour(light.oceanDeep),
                       hexColour(light.riverShallow), hexColour(light.riverDeep));
}

std::string domeText(const View& /*view*/, const SkyFrame& sky) {
    std::string text;
    for (const Colour& colour : sky.light.sky) text += hexColour(colour) + " ";
    return text + "glow " + hexColour(sky.sun.horizonGlow);
}

std::string skyboxText(const View& /*view*/, const SkyFrame& sky) {
    std::string text;
    for (const Skybox& skybox : sky.skyboxes) text += fmt::format("{} at {}, ", skybox.model, briefly(skybox.weight));
    return text.empty() ? "none" : text + "facing " + bearingOf(sky.worldFromSky[0]);
}

std::string starsText(const View& /*view*/, const SkyFrame& sky) {
    if (sky.stars.intensity == 0) return "none";
    return fmt::format("intensity {}, facing {}, pole at {}", briefly(sky.stars.intensity),
                       bearingOf(sky.worldFromSky[0]), briefly(Pose::facing(sky.worldFromSky[2], {}).pitch.value));
}

std::string sunText(const View& /*view*/, const SkyFrame& sky) {
    if (sky.sun.intensity == 0) return "none";
    return fmt::format("{} at {}, intensity {}, glare {}", hexColour(sky.sun.colour), bearingOf(sky.sun.direction),
                       briefly(sky.sun.intensity), briefly(sky.sun.glare));
}

std::string moonsText(const View& /*view*/, const SkyFrame& sky) {
    std::string text;
    for (const Moon& moon : sky.moons) {
        if (moon.intensity == 0) continue;
        text += fmt::format("{}{} at {}, phase {}, intensity {}", text.empty() ? "" : "; ", moon.name,
                            bearingOf(moon.direction), briefly(moon.phase, 3), briefly(moon.intensity));
    }
    return text.empty() ? "none" : text;
}

std::string cloudsText(const View& /*view*/, const SkyFrame& sky) {
    if (sky.light.cloudDensity == 0) return "none";
    return fmt::format("density {}, {} to {}", briefly(sky.light.cloudDensity), hexColour(sky.light.cloudShade),
                       hexColour(sky.light.cloudLit));
}

std::string weatherText(const View& /*view*/, const SkyFrame& sky) {
    if (sky.precipitation == 0) return "dry";
    return fmt::format("{} {}", kPrecipitationNames.at(std::size_t(sky.precipitationKind)), briefly(sky.precipitation));
}

std::string fogText(const View& view, const SkyFrame& sky) {
    if (view.scene.hidden.contains(Layer::Fog)) return "hidden";
    return fmt::format("{} over {}..{} yards, exponent {}", hexColour(sky.light.fog),
                       briefly(sky.light.fogStart.value, 1), briefly(sky.light.fogEnd.value, 1),
                       briefly(sky.light.fogExponent));
}

constexpr LayerSet kAllLayers = LayerSet{}.others();
constexpr LayerSet kWorldAndDome = [] {
    LayerSet layers = kSkyLayers.others();
    layers.insert(Layer::Dome);
    return layers;
}();

constexpr auto kConditions = std::to_array<Condition>({
    {"time", Change::Time, kAllLayers, {}, timeText},
    {"quality", Change::Setting, kAllLayers, {}, qualityText},
    {"focus", Change::Setting, kAllLayers, {}, focusText},
    {"weather", Change::Sky, kAllLayers, Layer::Weather, weatherText},  // A storm has its own light and clouds.
    {"light", Change::Light, kWorldAndDome, {}, lightText},
    {"water colours", Change::Light, {Layer::Liquids}, {}, waterText},
    {"skybox", Change::Sky, {Layer::Skybox}, Layer::Skybox, skyboxText},
    {"clouds", Change::Sky, {Layer::Clouds}, Layer::Clouds, cloudsText},
    {"sun", Change::Sky, {Layer::Sun, Layer::Flare}, Layer::Sun, sunText},
    {"moons", Change::Sky, {Layer::Moons}, Layer::Moons, moonsText},
    {"stars", Change::Sky, {Layer::Stars}, Layer::Stars, starsText},
    {"fog", Change::Fog, kAllLayers, Layer::Fog, fogText},
    {"sky colours", Change::Light, {Layer::Dome}, {}, domeText},
});

}  // namespace

std::span<const Condition> conditions() {
    return kConditions;
}

std::map<std::string, std::string> conditionsOf(const View& view, const SkyFrame& sky) {
    std::map<std::string, std::string> texts;
    for (const Condition& condition : kConditions) texts.emplace(condition.name, condition.describe(view, sky));
    return texts;
}

}  // namespace skyproof::run
