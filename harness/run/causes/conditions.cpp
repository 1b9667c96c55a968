#include "run/causes/conditions.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>

#include <fmt/core.h>

#include "files/text.hpp"

namespace skyproof::run {
namespace {

using report::Change;

/// Formats a number with few enough digits that every machine agrees, and never as -0.
std::string shortNumber(double value, int decimals = 2) {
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
    return fmt::format("yaw {} pitch {}", shortNumber(pose.yaw.value), shortNumber(pose.pitch.value));
}

std::string timeText(const RenderInputs& /*view*/, const SkyFrame& sky) {
    const long seconds = std::lround(sky.hour.value * 3600);
    return fmt::format("day {} {:02}:{:02}:{:02} ({} s)", sky.day, seconds / 3600, seconds / 60 % 60, seconds % 60,
                       shortNumber(sky.gameTime.value, 3));
}

std::string qualityText(const RenderInputs& view, const SkyFrame& /*sky*/) {
    const Quality& quality = view.scene.quality;
    return fmt::format("view {}, terrain detail {}, doodads {}", quality.viewDistance.value,
                       quality.terrainDetailDistance.value, quality.doodadDistance.value);
}

std::string focusText(const RenderInputs& view, const SkyFrame& /*sky*/) {
    const WorldPoint& focus = view.focus.position;
    if (focus == view.camera.eye) return "the eye";
    return fmt::format("{}, {}, {}", shortNumber(focus.x), shortNumber(focus.y), shortNumber(focus.z));
}

std::string lightText(const RenderInputs& /*view*/, const SkyFrame& sky) {
    return fmt::format("direct {} at {}, ambient {}, windows {}", hexColour(sky.light.direct),
                       bearingOf(sky.light.towardLight), hexColour(sky.light.ambient), shortNumber(sky.nightGlow));
}

std::string waterText(const RenderInputs& /*view*/, const SkyFrame& sky) {
    const Light& light = sky.light;
    return fmt::format("ocean {} {}, river {} {}", hexColour(light.oceanShallow), hexColour(light.oceanDeep),
                       hexColour(light.riverShallow), hexColour(light.riverDeep));
}

std::string domeText(const RenderInputs& /*view*/, const SkyFrame& sky) {
    std::string text;
    for (const Colour& colour : sky.light.sky) text += hexColour(colour) + " ";
    return text + "glow " + hexColour(sky.sun.horizonGlow);
}

std::string skyboxText(const RenderInputs& /*view*/, const SkyFrame& sky) {
    std::string text;
    for (const Skybox& skybox : sky.skyboxes)
        text += fmt::format("{} at {}, ", skybox.model, shortNumber(skybox.weight));
    return text.empty() ? "none" : text + "facing " + bearingOf(sky.worldFromSky[0]);
}

std::string starsText(const RenderInputs& /*view*/, const SkyFrame& sky) {
    if (sky.stars.intensity == 0) return "none";
    return fmt::format("intensity {}, facing {}, pole at {}", shortNumber(sky.stars.intensity),
                       bearingOf(sky.worldFromSky[0]), shortNumber(Pose::facing(sky.worldFromSky[2], {}).pitch.value));
}

std::string sunText(const RenderInputs& /*view*/, const SkyFrame& sky) {
    if (sky.sun.intensity == 0) return "none";
    return fmt::format("{} at {}, intensity {}, glare {}", hexColour(sky.sun.colour), bearingOf(sky.sun.direction),
                       shortNumber(sky.sun.intensity), shortNumber(sky.sun.glare));
}

std::string moonsText(const RenderInputs& /*view*/, const SkyFrame& sky) {
    std::string text;
    for (const Moon& moon : sky.moons) {
        if (moon.intensity == 0) continue;
        text += fmt::format("{}{} at {}, phase {}, intensity {}", text.empty() ? "" : "; ", moon.name,
                            bearingOf(moon.direction), shortNumber(moon.phase, 3), shortNumber(moon.intensity));
    }
    return text.empty() ? "none" : text;
}

std::string cloudsText(const RenderInputs& /*view*/, const SkyFrame& sky) {
    if (sky.light.cloudDensity == 0) return "none";
    return fmt::format("density {}, {} to {}", shortNumber(sky.light.cloudDensity), hexColour(sky.light.cloudShade),
                       hexColour(sky.light.cloudLit));
}

std::string weatherText(const RenderInputs& /*view*/, const SkyFrame& sky) {
    if (sky.precipitation == 0) return "dry";
    return fmt::format("{} {}", kPrecipitationNames.at(std::size_t(sky.precipitationKind)),
                       shortNumber(sky.precipitation));
}

std::string fogText(const RenderInputs& view, const SkyFrame& sky) {
    if (view.scene.hidden.contains(Layer::Fog)) return "hidden";
    return fmt::format("{} over {}..{} yards, exponent {}", hexColour(sky.light.fog),
                       shortNumber(sky.light.fogStart.value, 1), shortNumber(sky.light.fogEnd.value, 1),
                       shortNumber(sky.light.fogExponent));
}

std::string glowText(const RenderInputs& view, const SkyFrame& sky) {
    const bool isDrawn = view.scene.look.hasClientWorld() && !view.scene.hidden.contains(Layer::Glow);
    return isDrawn ? shortNumber(sky.light.glow) : "none";
}

std::string highlightText(const RenderInputs& view, const SkyFrame& sky) {
    return view.scene.look.specular || view.scene.look.hasClientSky() ? hexColour(sky.light.highlight) : "none";
}

constexpr LayerSet kAllLayers = LayerSet{}.others();
constexpr LayerSet kWorldAndDome = [] {
    LayerSet layers = kSkyLayers.others();
    layers.insert(Layer::Dome);
    return layers;
}();

const std::vector<Condition>& conditions() {
    // clang-format off
    static const std::vector<Condition> all{
        {"time", Change::Time, kAllLayers, {}, timeText, {"sky.gameTime", "sky.day", "sky.hour"}},
        {"quality", Change::Setting, kAllLayers, {}, qualityText, {"scene.quality"}},
        {"focus", Change::Setting, kAllLayers, {}, focusText, {"focus"}},
        // A storm has its own light and clouds.
        {"weather", Change::Sky, kAllLayers, Layer::Weather, weatherText,
         {"sky.precipitation", "sky.precipitationKind"}},
        {"light", Change::Light, kWorldAndDome, {}, lightText,
         {"sky.light.direct", "sky.light.ambient", "sky.light.towardLight", "sky.nightGlow"}},
        {"water colours", Change::Light, {Layer::Liquids}, {}, waterText,
         {"sky.light.oceanShallow", "sky.light.oceanDeep", "sky.light.riverShallow", "sky.light.riverDeep"}},
        {"skybox", Change::Sky, {Layer::Skybox}, Layer::Skybox, skyboxText, {"sky.skyboxes", "sky.worldFromSky"}},
        {"clouds", Change::Sky, {Layer::Clouds}, Layer::Clouds, cloudsText,
         {"sky.light.cloudDensity", "sky.light.cloudLit", "sky.light.cloudShade"}},
        {"sun", Change::Sky, {Layer::Sun, Layer::Flare}, Layer::Sun, sunText,
         {"sky.sun.direction", "sky.sun.intensity", "sky.sun.diameter", "sky.sun.colour", "sky.sun.glare"}},
        {"moons", Change::Sky, {Layer::Moons}, Layer::Moons, moonsText, {"sky.moons"}},
        {"stars", Change::Sky, {Layer::Stars}, Layer::Stars, starsText, {"sky.stars", "sky.worldFromSky"}},
        {"fog", Change::Fog, kAllLayers, Layer::Fog, fogText,
         {"sky.light.fog", "sky.light.fogStart", "sky.light.fogEnd", "sky.light.fogExponent", "sky.light.fogStretch",
          "sky.haze"}},
        {"sky colours", Change::Light, {Layer::Dome}, {}, domeText, {"sky.light.sky", "sky.sun.horizonGlow"}},
        {"highlight", Change::Light, {Layer::Terrain, Layer::Liquids, Layer::Sun, Layer::Moons, Layer::Flare}, {},
         highlightText, {"sky.light.highlight"}},
        {"glow", Change::Light, kAllLayers, Layer::Glow, glowText, {"sky.light.glow"}},
    };
    // clang-format on
    return all;
}

/// Whether a difference is in a member that is compared elsewhere, or that affects the picture only through others.
bool isAccountedFor(const report::Difference& difference) {
    const auto isIn = std::bind_front(&report::Difference::isIn, difference);
    return std::ranges::any_of(
               std::array{"camera", "scene.map", "scene.look", "scene.hidden", "scene.allowsDamage",
                          "scene.placeholders", "environment", "sky.calendar", "sky.phase", "sky.photometry"},
               isIn) ||
           std::ranges::any_of(conditions(),
                               [&](const Condition& each) { return std::ranges::any_of(each.members, isIn); });
}

/// Whether a condition's description says that it has no effect.
bool isInactive(std::string_view text) {
    return text == "none" || text == "dry" || text == "hidden" || text == "the eye";
}

/// Compares conditions by description, for a version 1 record. One that the record lacks counts as unchanged.
std::vector<ChangedCondition> changedInWords(const report::Record& golden, const RenderInputs& view,
                                             const SkyFrame& sky) {
    std::vector<ChangedCondition> changed;
    for (const Condition& condition : conditions()) {
        const auto before = golden.conditions.find(std::string(condition.name));
        const std::string after = condition.describe(view, sky);
        if (before == golden.conditions.end() || before->second == after) continue;
        changed.push_back(
            {condition, fmt::format("the {} changed from {} to {}", condition.name, before->second, after)});
    }
    return changed;
}

/// The checkpoint's own fields that a change of the sky may come from, in brackets.
std::string fieldsBehindTheSky(const std::vector<report::Difference>& all) {
    constexpr std::string_view kPrefix = "environment.";
    std::vector<report::Difference> fields;
    for (const auto& [path, before, after] : all) {
        if (path.starts_with(kPrefix)) fields.push_back({path.substr(kPrefix.size()), before, after});
    }
    return fields.empty() ? "" : fmt::format(" (the checkpoint changed {})", wordsFor(fields));
}

std::vector<ChangedCondition> changedInValues(const report::Record& golden, const report::Record& now) {
    std::vector all = report::differences(*golden.inputs, *now.inputs);
    std::ranges::move(report::differences(golden.sky, now.sky), std::back_inserter(all));

    std::vector<ChangedCondition> changed;
    for (const Condition& condition : conditions()) {
        std::vector<report::Difference> own;
        std::ranges::copy_if(all, std::back_inserter(own), [&](const report::Difference& each) {
            return std::ranges::any_of(condition.members, std::bind_front(&report::Difference::isIn, each));
        });
        const std::string before = condition.describe(*golden.inputs, golden.sky),
                          after = condition.describe(*now.inputs, now.sky);
        if (isInactive(before) == isInactive(after) && (own.empty() || isInactive(after))) continue;

        const std::string how = before != after ? fmt::format("from {} to {}", before, after) : wordsFor(own);
        const bool isOfSky = condition.change != Change::Time && condition.change != Change::Setting;
        changed.push_back({condition, fmt::format("the {} changed {}{}", condition.name, how,
                                                  isOfSky ? fieldsBehindTheSky(all) : "")});
    }

    static const Condition other{"view", Change::Setting, kAllLayers};
    std::erase_if(all, isAccountedFor);
    if (!all.empty()) changed.push_back({other, "the view changed " + wordsFor(all)});
    return changed;
}

}  // namespace

std::vector<ChangedCondition> changedConditions(const report::Record& golden, const CurrentPicture& now) {
    return golden.version == 1 ? changedInWords(golden, now.view, now.inventory.capture().sky)
                               : changedInValues(golden, now.record);
}

}  // namespace skyproof::run
