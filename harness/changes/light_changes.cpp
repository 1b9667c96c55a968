// Compares the lights that apply on a map.
#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "changes/map_revision.hpp"
#include "query/state.hpp"
#include "sky/light_tables.hpp"
#include "world/map_files.hpp"

namespace skyproof::changes {
namespace {

using sky::LightId;

/// The lights of one map on one side.
struct MapLighting {
    explicit MapLighting(const MapRevision& side) : asset(side.world().state().store.get(store::Table::Lights)) {
        const auto* found = asset->as<store::ValueAsset<sky::LightTables>>();
        if (found == nullptr) return;
        tables = &found->value;
        const std::optional<MapId> map = side.map().id;
        for (const LightId id : sky::lightsOf(*tables, map)) outlines[id];
        if (!map || !tables->maps.contains(*map)) return;
        for (const sky::LightZone& zone : tables->maps.at(*map).zones) outlines[zone.light] = zone.outline;
    }

    store::AssetPtr asset;
    const sky::LightTables* tables = nullptr;
    std::map<LightId, std::vector<glm::dvec2>> outlines;  ///< Every light that applies, with its zone if it has one.
};

auto valuesOf(const sky::LightParams& params) {
    const Skybox skybox = params.skybox.value_or(Skybox{});
    return std::tuple(params.colours, params.numbers, params.glow, params.riverShallowOpacity, params.riverDeepOpacity,
                      params.oceanShallowOpacity, params.oceanDeepOpacity, assets::AssetName(skybox.model),
                      skybox.timing, skybox.replacesSky);
}

/// Names what differs in a light that both sides have. The numbers of its LightParams rows do not count.
std::vector<std::string_view> editsOf(LightId id, const MapLighting& before, const MapLighting& after) {
    const sky::LightVolume &was = before.tables->lights.at(id), &is = after.tables->lights.at(id);
    const auto differ = [&](sky::LightParamsId a, sky::LightParamsId b) {
        return valuesOf(before.tables->params.at(a)) != valuesOf(after.tables->params.at(b));
    };
    std::vector<std::string_view> edits;
    if (was.centre != is.centre || was.inner != is.inner || was.outer != is.outer ||
        before.outlines.at(id) != after.outlines.at(id))
        edits.emplace_back("extent");
    if (differ(was.clear.air, is.clear.air)) edits.emplace_back("clear-weather values");
    if (differ(was.storm.air, is.storm.air) && (was.storm.air != was.clear.air || is.storm.air != is.clear.air))
        edits.emplace_back("storm values");
    const auto hasOwnWater = [](const sky::LightVolume& light) { return light.clear.water != light.clear.air; };
    if (differ(was.clear.water, is.clear.water) && (hasOwnWater(was) || hasOwnWater(is)))
        edits.emplace_back("underwater values");
    return edits;
}

/// Places where a light applies: the middle of its zone, its centre and its rim, or for a map's default light the
/// middles of some tiles.
std::vector<WorldPoint> placesUnder(const MapRevision& side, const MapLighting& lighting, LightId id) {
    constexpr std::size_t kMostTiles = 16;
    const sky::LightVolume& light = lighting.tables->lights.at(id);
    std::vector<WorldPoint> places;
    if (const std::vector<glm::dvec2>& outline = lighting.outlines.at(id); !outline.empty()) {
        glm::dvec2 sum(0);
        for (const glm::dvec2& corner : outline) sum += corner;
        places.push_back(world::pointAt({sum / double(outline.size()), 0}));
    }
    if (light.centre != glm::dvec3(0)) {
        const WorldPoint centre = world::worldFromPlacement(
            light.centre / world::kInchesPerYard, side.wdt() ? world::originOf(*side.wdt()) : world::Origin::MapCorner);
        places.insert(places.end(), {centre, centre + glm::dvec3(light.inner.value, 0, 0),
                                     centre + glm::dvec3((light.inner + light.outer).value / 2, 0, 0)});
    }
    if (!places.empty()) return places;
    const std::vector tiles(side.tiles().begin(), side.tiles().end());
    for (std::size_t i = 0, count = std::min(tiles.size(), kMostTiles); i < count; ++i) {
        const TileKey tile = tiles[(2 * i + 1) * tiles.size() / (2 * count)];
        places.push_back(world::worldFromGrid({tile.x + 0.5, tile.y + 0.5}));
    }
    return places.empty() ? std::vector{WorldPoint{}} : places;
}

double differenceOf(const SkyFrame& a, const SkyFrame& b) {
    const Light &x = a.light, &y = b.light;
    double sum = glm::length(x.direct - y.direct) + glm::length(x.ambient - y.ambient) + glm::length(x.fog - y.fog) +
                 glm::length(x.cloudLit - y.cloudLit) + glm::length(x.cloudShade - y.cloudShade) +
                 glm::length(x.oceanDeep - y.oceanDeep) + glm::length(x.riverDeep - y.riverDeep) +
                 glm::length(x.oceanShallow - y.oceanShallow) + glm::length(x.riverShallow - y.riverShallow) +
                 std::abs(x.cloudDensity - y.cloudDensity);
    sum += std::abs(x.glow - y.glow) + glm::length(x.highlight - y.highlight) / 2;
    for (std::size_t ring = 0; ring < x.sky.size(); ++ring) sum += glm::length(x.sky[ring] - y.sky[ring]) / 2;
    sum += (std::abs((x.fogEnd - y.fogEnd).value) + std::abs((x.fogStart - y.fogStart).value)) /
           std::max(x.fogEnd.value, 1.0);
    return sum + double(!std::ranges::equal(a.skyboxes, b.skyboxes, {}, &Skybox::model, &Skybox::model));
}

/// Sets the place, the hour and the weather at which the two sides' skies differ most.
void aimAtLargestDifference(const MapRevisions& maps, const std::vector<WorldPoint>& places, Change& change) {
    constexpr double kSiteYards = 12, kMarginOverNoon = 1.5;
    const auto sceneOf = [](const MapRevision& side) {
        return Scene{
            .map = side.map(), .hidden = {Layer::Doodads, Layer::Buildings, Layer::Liquids}, .allowsDamage = true};
    };
    const Scene before = sceneOf(maps.before), after = sceneOf(maps.after);
    double largest = 0;
    change.position = places.front();
    for (WorldPoint place : places) {
        if (const std::optional ground = maps.after.world().groundHeightIn(after, place))
            place.z = ground->value + kSiteYards / 2;
        for (int step = 0; step < 48; ++step) {
            const Conditions conditions{Hour{double((12 + step) % 24)}, step >= 24};
            const Environment environment{.timeOfDay = conditions.hour,
                                          .weather = {.precipitation = conditions.storm ? 1.F : 0.F}};
            const double difference = differenceOf(maps.before.world().sky(before, environment, place),
                                                   maps.after.world().sky(after, environment, place));
            // A clear noon comes first, and another hour or place has to be plainly better.
            if (difference > kMarginOverNoon * largest)
                std::tie(largest, change.position, change.conditions) = std::tuple(difference, place, conditions);
        }
    }
    if (largest > 0) {
        change.sites = {
            {world::vectorOf(*change.position) - kSiteYards / 2, world::vectorOf(*change.position) + kSiteYards / 2}};
    } else {
        change.why = "the light above water is the same at every hour, in the places that were tried";
    }
}

}  // namespace

std::vector<Change> lightChanges(const MapRevisions& maps) {
    const MapLighting before(maps.before), after(maps.after);
    std::vector<Change> changes;
    const auto add = [&](LightId id, std::string_view words, const std::vector<WorldPoint>& places) {
        const sky::LightVolume& light = (after.outlines.contains(id) ? after : before).tables->lights.at(id);
        changes.push_back({.layer = Layer::Dome,
                           .kind = Kind::Light,
                           .asset = std::string(sky::kLightTableFile),
                           .sentence = fmt::format("light {} {}", std::uint32_t(id), words)});
        if (light.centre != glm::dvec3(0))
            changes.back().subject.lightReach = light.outer * 2 + Yards{world::kChunkYards};
        aimAtLargestDifference(maps, places, changes.back());
    };
    for (const auto& [id, outline] : before.outlines) {
        if (!after.outlines.contains(id)) {
            add(id, "no longer applies", placesUnder(maps.before, before, id));
        } else if (const std::vector edits = editsOf(id, before, after); !edits.empty()) {
            std::vector places = placesUnder(maps.after, after, id);
            if (edits.front() == "extent")
                std::ranges::copy(placesUnder(maps.before, before, id), std::back_inserter(places));
            add(id, fmt::format("changed its {}", fmt::join(edits, " and ")), places);
        }
    }
    for (const auto& [id, outline] : after.outlines) {
        if (!before.outlines.contains(id)) add(id, "is new", placesUnder(maps.after, after, id));
    }
    return changes;
}

}  // namespace skyproof::changes
