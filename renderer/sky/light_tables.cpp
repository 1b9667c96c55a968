#include "sky/light_tables.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "assets/table.hpp"
#include "formats/dbc.hpp"
#include "world/coordinates.hpp"

namespace skyproof::sky {
namespace {

using assets::Table;
using formats::DbcRow;
using Need = assets::Loader::Need;

constexpr std::uint32_t kBandKeys = 16;
constexpr std::uint32_t kBandFields = 2 + 2 * kBandKeys;
constexpr std::uint32_t kHalfMinutesPerDay = 2880;

/// Reads a band's keys. A missing row gives an empty gradient.
template <typename Value, typename ReadValue>
Gradient<Value> bandOf(const DbcRow* row, ReadValue readValue) {
    if (row == nullptr) return {};
    const std::uint32_t count = row->unsignedAt(1);
    if (count > kBandKeys) {
        row->repair(1, fmt::format("a band counts {} keys, and a row holds {}", count, kBandKeys),
                    "those that it holds are used");
    }

    Gradient<Value> keys;
    for (std::size_t field = 2; field < 2 + std::min(count, kBandKeys); ++field) {
        row->salvage("the key is left out", [&] {
            const std::uint32_t time = row->unsignedAt(field);
            if (time > kHalfMinutesPerDay)
                row->fail(field, fmt::format("the time {} is past the end of the day", time));
            const Hour hour{24.0 * time / kHalfMinutesPerDay};
            // A few stock bands repeat a time or go backwards. Sorting the keys, and keeping only the first at each
            // time, leaves the curve continuous.
            const auto place = std::ranges::lower_bound(keys, hour, {}, &GradientKey<Value>::hour);
            if (place == keys.end() || place->hour != hour)
                keys.insert(place, {hour, readValue(*row, field + kBandKeys)});
        });
    }
    return keys;
}

Colour bandColourAt(const DbcRow& row, std::size_t field) {
    const std::uint32_t packed = row.unsignedAt(field);
    return Colour(packed >> 16U & 0xFFU, packed >> 8U & 0xFFU, packed & 0xFFU) / 255.0F;
}

float bandNumberAt(const DbcRow& row, std::size_t field) {
    // No real value comes near these limits, and within them no sum or difference overflows.
    return std::clamp(row.finiteAt(field), -1e9F, 1e9F);
}

Skybox skyboxOf(const DbcRow& row) {
    const std::uint32_t flags = row.unsignedAt(2);
    return {.model = row.stringAt(1),
            .timing = (flags & 1U) != 0 ? SkyboxTiming::TimeOfDay : SkyboxTiming::Looping,
            .replacesSky = (flags & 2U) == 0};
}

LightParams paramsOf(const DbcRow& row, const Table& colours, const Table& numbers, const Table& skyboxes) {
    const auto opacityAt = [&](std::size_t field) { return std::clamp(row.finiteAt(field), 0.0F, 1.0F); };
    LightParams params{.riverShallowOpacity = opacityAt(5),
                       .riverDeepOpacity = opacityAt(6),
                       .oceanShallowOpacity = opacityAt(7),
                       .oceanDeepOpacity = opacityAt(8),
                       .glow = opacityAt(4)};
    for (std::uint32_t band = 0; band < kColourBands; ++band) {
        params.colours[band] = bandOf<Colour>(colours.find(kColourBands * (row.id() - 1) + band + 1), bandColourAt);
    }
    for (std::uint32_t band = 0; band < kNumberBands; ++band) {
        params.numbers[band] = bandOf<float>(numbers.find(kNumberBands * (row.id() - 1) + band + 1), bandNumberAt);
    }
    if (row.unsignedAt(2) != 0 && skyboxes.exists()) {
        row.salvage("the light has no skybox", [&] { params.skybox = skyboxOf(skyboxes.namedBy(row, 2)); });
    }
    return params;
}

LightVolume volumeOf(const DbcRow& row, const LightTables& tables) {
    const auto paramsAt = [&](std::size_t field) {
        const LightParamsId id{row.unsignedAt(field)};
        if (!tables.params.contains(id)) row.fail(field, fmt::format("LightParams.dbc has no row {}", unsigned(id)));
        return id;
    };
    const auto slot = [&](std::size_t field, LightParamsId standIn) {
        if (row.unsignedAt(field) != 0)
            row.salvage("the light's clear weather stands in", [&] { standIn = paramsAt(field); });
        return standIn;
    };
    LightVolume light{.id = LightId{row.id()},
                      .centre = {row.finiteAt(2), row.finiteAt(3), row.finiteAt(4)},
                      .inner = {row.finiteAt(5) / world::kInchesPerYard},
                      .outer = {row.finiteAt(6) / world::kInchesPerYard}};
    light.clear.air = paramsAt(7);
    light.clear.water = slot(8, light.clear.air);
    light.storm = {slot(9, light.clear.air), slot(10, light.clear.water)};
    return light;
}

/// ZoneLight is id, name, map, light. ZoneLightPoint is id, zone, X, Y, place in the outline.
void addZones(LightTables& tables, assets::Loader& loader) {
    const Table zones(loader, "ZoneLight", 4, Need::Optional);
    if (!zones.exists()) return;
    const Table points(loader, "ZoneLightPoint", 5);
    if (!points.exists()) return;

    std::map<std::uint32_t, std::multimap<std::uint32_t, glm::dvec2>> outlines;
    points.forEachRow([&](const DbcRow& point) {
        const glm::dvec2 position(point.finiteAt(2), point.finiteAt(3));
        outlines[zones.namedBy(point, 1).id()].emplace(point.unsignedAt(4), position);
    });
    zones.forEachRow([&](const DbcRow& row) {
        LightZone zone{LightId{row.unsignedAt(3)}};
        // A later client's table also lists zones whose lights this data does not have.
        if (!tables.lights.contains(zone.light)) return;
        for (const auto& [order, point] : outlines[row.id()]) zone.outline.push_back(point);
        if (zone.outline.size() < 3) row.fail(0, "ZoneLightPoint.dbc gives this zone fewer than three points");
        tables.maps[MapId{row.unsignedAt(2)}].zones.push_back(std::move(zone));
    });
}

std::optional<LightTables> joinLightTables(assets::Loader& loader) {
    const Table lights(loader, "Light", 15, Need::Optional);
    if (!lights.exists()) return {};
    const Table params(loader, "LightParams", 9);
    const Table colours(loader, "LightIntBand", kBandFields), numbers(loader, "LightFloatBand", kBandFields);
    const bool namesSkybox =
        std::ranges::any_of(params.rows(), [](const DbcRow& row) { return row.unsignedAt(2) != 0; });
    const Table skyboxes(loader, "LightSkybox", 3, namesSkybox ? Need::Required : Need::Optional);
    if (!params.exists() || !colours.exists() || !numbers.exists()) return {};

    LightTables tables;
    params.forEachRow([&](const DbcRow& row) {
        tables.params.emplace(LightParamsId{row.id()}, paramsOf(row, colours, numbers, skyboxes));
    });
    lights.forEachRow([&](const DbcRow& row) {
        const LightVolume light = volumeOf(row, tables);
        tables.lights.emplace(light.id, light);
        MapLights& map = tables.maps[MapId{row.unsignedAt(1)}];
        if (light.centre != glm::dvec3(0)) {
            map.volumes.push_back(light.id);
        } else if (!map.fallback) {
            map.fallback = light.id;
        }
    });
    return tables;
}

}  // namespace

std::vector<LightId> lightsOf(const LightTables& tables, std::optional<MapId> map) {
    const auto entry = map ? tables.maps.find(*map) : tables.maps.end();
    const MapLights own = entry != tables.maps.end() ? entry->second : MapLights();
    std::vector<LightId> lights = own.volumes;
    for (const LightZone& zone : own.zones) lights.push_back(zone.light);
    if (const LightId fallback = own.fallback.value_or(kGlobalLight); tables.lights.contains(fallback))
        lights.push_back(fallback);
    return lights;
}

std::optional<LightTables> loadLightTables(assets::Loader& loader) {
    std::optional tables = loader.attempt([&] { return joinLightTables(loader); });
    if (!tables) return {};
    // The lights are usable without zones, so damage to the two zone tables loses only the zones.
    loader.attempt([&] {
        addZones(*tables, loader);
        return std::optional(true);
    });
    return tables;
}

}  // namespace skyproof::sky
