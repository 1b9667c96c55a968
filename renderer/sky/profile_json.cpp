#include "sky/profile_json.hpp"

#include <algorithm>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <skyproof/error.hpp>

#include "formats/json_document.hpp"
#include "formats/text.hpp"
#include "sky/profile.hpp"

namespace skyproof::sky {
namespace {

using formats::assignIfRead;
using Node = formats::JsonNode;

std::optional<std::vector<MoonId>> moonsFrom(const Node& node) {
    const auto items = node.list("a list of moons' names");
    if (!items) return {};
    std::vector<MoonId> moons;
    for (const Node& item : *items) {
        const auto moon = item.choice<MoonId>(kMoonNames);
        if (moon && std::ranges::count(moons, *moon) > 0)
            item.reject("this moon is listed twice");
        else if (moon)
            moons.push_back(*moon);
    }
    return moons;
}

std::optional<PhaseStarts> phasesFrom(const Node& node) {
    PhaseStarts starts;
    const auto into = [](Hour& hour) { return [&hour](const Node& n) { assignIfRead(hour, n.number<Hour>(0, 24)); }; };
    node.fields({{"dawn", into(starts.dawn)},
                 {"day", into(starts.day)},
                 {"dusk", into(starts.dusk)},
                 {"night", into(starts.night)}});
    if (starts.valid()) return starts;
    return node.reject(
        fmt::format("dawn, day, dusk and night must begin in that order and before 24, not at {}, {}, {} and {}",
                    starts.dawn.value, starts.day.value, starts.dusk.value, starts.night.value));
}

std::optional<float> glowFrom(const Node& node) {
    return node.json().is_boolean() ? float(node.json().get<bool>()) : node.number<float>(0, 4);
}

std::optional<Colour> colourFrom(const Node& node) {
    const auto channels = node.list("[red, green, blue]", 3);
    if (!channels) return {};
    Colour colour{0};
    for (int i = 0; i < 3; ++i) assignIfRead(colour[i], channels->at(i).number<float>(0, 1));
    return colour;
}

template <typename Value, typename ReadValue>
Gradient<Value> gradientFrom(const Node& node, ReadValue readValue) {
    const auto keys = node.list("a list of [hour, value] keys");
    if (!keys) return {};
    if (keys->empty()) node.reject("needs at least one key");
    Gradient<Value> gradient;
    for (const Node& key : *keys) {
        const auto pair = key.list("[hour, value]", 2);
        if (!pair) continue;
        const auto hour = pair->at(0).number<Hour>(0, 24);
        const std::optional<Value> value = readValue(pair->at(1));
        if (!hour || !value) continue;
        if (gradient.empty() || gradient.back().hour < *hour)
            gradient.push_back({*hour, *value});
        else
            key.reject("each key's hour must be later than the one before");
    }
    return gradient;
}

Gradients gradientsFrom(const Node& node) {
    const auto numbers = [](Gradient<double>& target, double least, double most) {
        return [=, &target](const Node& n) {
            target = gradientFrom<double>(n, [=](const Node& value) { return value.number(least, most); });
        };
    };
    const auto colours = [](Gradient<Colour>& target) {
        return [&target](const Node& n) { target = gradientFrom<Colour>(n, colourFrom); };
    };
    Gradients gradients;
    node.fields({
        {"sunLux", numbers(gradients.sunLux, 0, 1e6)},
        {"sunKelvin", numbers(gradients.sunKelvin, 1000, 40000)},
        {"moonLux", numbers(gradients.moonLux, 0, 1e6)},
        {"exposure", numbers(gradients.exposure, -10, 24)},
        {"visibility", numbers(gradients.visibility, 10, 100000)},
        {"ambient", colours(gradients.ambient)},
        {"fog", colours(gradients.fog)},
    });
    return gradients;
}

}  // namespace

SkyProfile readProfile(const nlohmann::json& value, const std::string& path, JsonProblems& problems) {
    SkyProfile profile;
    Node(value, path, problems)
        .fields({
            {"model", [&](const Node& n) { profile.model = n.choice<SkyModel>(kSkyModelNames); }},
            {"latitude", [&](const Node& n) { profile.latitude = n.number<Degrees>(-90, 90); }},
            {"season", [&](const Node& n) { profile.season = n.number(0, 1); }},
            {"tilt", [&](const Node& n) { profile.tilt = n.number<Degrees>(-90, 90); }},
            {"yawOffset", [&](const Node& n) { profile.yawOffset = n.number<Degrees>(-360, 360); }},
            {"driftRadiansPerSecond", [&](const Node& n) { profile.driftRadiansPerSecond = n.number(-10, 10); }},
            {"moons", [&](const Node& n) { profile.moons = moonsFrom(n); }},
            {"skybox", [&](const Node& n) { profile.skybox = n.text(); }},
            {"skyboxTiming", [&](const Node& n) { profile.skyboxTiming = n.choice<SkyboxTiming>(kSkyboxTimingNames); }},
            {"horizonGlow", [&](const Node& n) { profile.horizonGlow = glowFrom(n); }},
            {"phases", [&](const Node& n) { profile.phases = phasesFrom(n); }},
            {"debugStars", [&](const Node& n) { profile.debugStars = n.boolean(); }},
            {"stars", [&](const Node& n) { profile.stars = n.boolean(); }},
        });
    return profile;
}

Lighting readLighting(const nlohmann::json& value, const std::string& path, JsonProblems& problems) {
    const Node node(value, path, problems);
    Lighting lighting;
    const auto readModel = [&](const Node& n) { assignIfRead(lighting.model, n.choice<LightModel>(kLightModelNames)); };
    if (!value.is_object()) {
        readModel(node);
        return lighting;
    }
    if (value.contains("gradients")) lighting.model = LightModel::Physical;
    node.fields({{"model", readModel}, {"gradients", [&](const Node& n) { lighting.gradients = gradientsFrom(n); }}});
    if (value.contains("gradients") && lighting.model != LightModel::Physical) {
        node.reject(R"(only the "physical" model has gradients)");
    }
    return lighting;
}

Weather readWeather(const nlohmann::json& value, const std::string& path, JsonProblems& problems) {
    Weather weather;
    Node(value, path, problems)
        .fields({
            {"cloud", [&](const Node& n) { weather.cloud = n.number<float>(0, 1); }},
            {"fog", [&](const Node& n) { assignIfRead(weather.fog, n.number<float>(0, 1)); }},
            {"precipitation", [&](const Node& n) { assignIfRead(weather.precipitation, n.number<float>(0, 1)); }},
            {"kind", [&](const Node& n) { assignIfRead(weather.kind, n.choice<Precipitation>(kPrecipitationNames)); }},
        });
    return weather;
}

std::vector<MapProfile> parseMapProfiles(const formats::Reader& file) try {
    const std::string source(file.file());
    formats::JsonDocument document(formats::decodeText(file.bytes(), source), source);

    std::vector<MapProfile> profiles;
    const auto readMaps = [&](const Node& maps) {
        if (!maps.json().is_object()) {
            maps.expected("an object with a member for each map");
            return;
        }
        for (const auto& map : maps.json().items()) {
            profiles.push_back({map.key(), readProfile(map.value(), "sky." + map.key(), maps.problems())});
        }
    };
    const auto readText = [](const Node& n) { n.text(); };
    document.root().fields({{"$schema", readText}, {"description", readText}, {"sky", readMaps}});
    document.throwProblems();
    return profiles;
} catch (const InputError& error) {
    throw DataError(std::string(file.file()), fmt::format("its settings cannot be used: {}", error.what()));
}

}  // namespace skyproof::sky
