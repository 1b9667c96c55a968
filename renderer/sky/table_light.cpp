#include <algorithm>
#include <limits>
#include <tuple>

#include <fmt/core.h>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <skyproof/error.hpp>

#include "sky/curve.hpp"
#include "sky/light_models.hpp"

namespace skyproof::sky {
namespace {

constexpr Yards kLeastFogEnd{10};         // The client's minimum.
constexpr Yards kZoneFade{100};           // The client's width of a zone's fade, centred on its outline.
constexpr Yards kSameCentre{1 / 3.0};     // The client takes centres nearer than this as one.
constexpr Yards kOrderFade{16};           // Not the client's: the widest blend of easeChangesOfOrder.
constexpr std::size_t kMostZones = 5;     // The client's limit at one point.
constexpr std::size_t kMostVolumes = 64;  // A limit at one point, since blending takes quadratic time.
constexpr MapId kFirstMapWithFogCurve{530};

/// The tables mix the fog's start as a fraction of its end, so that is kept apart until all lights are in.
struct Sample {
    Light light;
    float fogFraction = 0;
    Yards drawnFogEnd;
};

struct Influence {
    const LightVolume* light = nullptr;
    float weight = 0;
    float mixShare = weight;  ///< The factor with which it is mixed over the lights before it.
};

Sample mixSamples(const Sample& from, const Sample& to, float share) {
    return {mixLights(from.light, to.light, share), lerp(from.fogFraction, to.fogFraction, share),
            lerp(from.drawnFogEnd, to.drawnFogEnd, share)};
}

/// From Outland on, the client's fog always reaches the far clip, and a short range becomes a steep curve instead.
/// The numbers are the client's, except for the 201, which keeps `reach` positive.
void applyFogCurve(Sample& sample, const TableQuery& query) {
    if (query.map < kFirstMapWithFogCurve || sample.light.fogEnd < Yards{1000 / world::kInchesPerYard}) return;
    const Yards span = sample.light.fogEnd * (1 - sample.fogFraction);
    const Yards reach = std::clamp(query.viewDistance, Yards{201}, Yards{700}) - Yards{200};
    sample.light.fogExponent = float((1.5 + 5.5 * std::max(0.0, 1 - span / reach)) * (query.underWater ? 2 : 1));
    sample.fogFraction = std::max(sample.fogFraction, 0.0F);
    sample.drawnFogEnd = query.viewDistance;
}

Sample sampleOf(const LightParams& params, const TableQuery& query) {
    const auto colour = [&](std::size_t band) { return valueAt(params.colours[band], query.hour); };
    const auto number = [&](std::size_t band) { return valueAt(params.numbers[band], query.hour); };
    // The client's cloud colour is base + shade band x (0.25 thick to 0.75 thin) + sunlit band x facing the sun.
    // `cloudLit` is its thin, sunward extreme, and `cloudShade` a medium cloud that mostly faces away.
    const auto cloud = [&](float skylit, float sunlit) {
        return glm::min(colour(kCloudBaseBand) + skylit * colour(kCloudShadeBand) + sunlit * colour(kCloudSunlitBand),
                        1.0F);
    };
    Light light{.direct = colour(kDirectBand),
                .ambient = colour(kAmbientBand),
                .fog = colour(kFogBand),
                .fogEnd = std::max(Yards{number(kFogEndBand) / world::kInchesPerYard}, kLeastFogEnd),
                .cloudDensity = number(kCloudDensityBand),
                .cloudLit = cloud(0.75F, 1),
                .cloudShade = cloud(0.5F, 0.25F),
                .oceanShallow = {colour(kOceanShallowBand), params.oceanShallowOpacity},
                .oceanDeep = {colour(kOceanDeepBand), params.oceanDeepOpacity},
                .riverShallow = {colour(kRiverShallowBand), params.riverShallowOpacity},
                .riverDeep = {colour(kRiverDeepBand), params.riverDeepOpacity},
                .glow = params.glow,
                .highlight = colour(kHighlightBand)};
    for (std::size_t ring = 0; ring < light.sky.size(); ++ring) light.sky[ring] = colour(kZenithBand + ring);
    Sample sample{light, std::clamp(number(kFogFractionBand), -1.0F, 1.0F), light.fogEnd};
    applyFogCurve(sample, query);
    return sample;
}

/// The distance from a point to an outline: positive inside it, by the even-odd rule.
Yards signedDistance(const std::vector<glm::dvec2>& outline, const glm::dvec2& point) {
    double nearest = std::numeric_limits<double>::max();
    bool inside = false;
    glm::dvec2 from = outline.back();
    for (const glm::dvec2& to : outline) {
        const glm::dvec2 edge = to - from, offset = point - from;
        const double along = std::clamp(glm::dot(offset, edge) / std::max(glm::dot(edge, edge), 1e-9), 0.0, 1.0);
        nearest = std::min(nearest, glm::length(offset - along * edge));
        if ((from.y > point.y) != (to.y > point.y) && offset.x < edge.x * offset.y / edge.y) inside = !inside;
        from = to;
    }
    return {inside ? nearest : -nearest};
}

std::vector<Influence> zonesAt(const LightTables& tables, const MapLights& map, const WorldPoint& eye) {
    std::vector<Influence> found;
    for (const LightZone& zone : map.zones) {
        const double weight = std::min(signedDistance(zone.outline, {eye.x, eye.y}) / kZoneFade + 0.5, 1.0);
        if (weight > 0 && found.size() < kMostZones) found.push_back({&tables.lights.at(zone.light), float(weight)});
    }
    return found;
}

Yards yardsApart(const glm::dvec3& a, const glm::dvec3& b) {
    return {glm::distance(a, b) / world::kInchesPerYard};
}

/// Where two volumes overlap, the client's light jumps on the plane midway between their centres, because the order of
/// blending flips there. This crossfades the two orders over a few yards, and elsewhere changes nothing.
void easeChangesOfOrder(std::vector<Influence>& sorted, const glm::dvec3& eye) {
    const auto shareOfBeingLater = [&](const Influence& one, const Influence& other) {
        const Yards separation = yardsApart(one.light->centre, other.light->centre);
        if (separation < kSameCentre) return &one > &other ? 1.0 : 0.0;
        const Yards nearer = yardsApart(other.light->centre, eye) - yardsApart(one.light->centre, eye);
        return glm::smoothstep(-1.0, 1.0, nearer / std::min(kOrderFade, separation / 10));
    };
    double uncovered = 1, total = 0;
    std::vector<double> shares;
    for (const Influence& entry : sorted) {
        double share = entry.weight;
        for (const Influence& other : sorted) share *= 1 - other.weight * shareOfBeingLater(other, entry);
        shares.push_back(share);
        total += share;
        uncovered *= 1 - entry.weight;
    }
    if (total <= 0) return;
    double sumSoFar = uncovered;
    for (std::size_t i = 0; i < sorted.size(); ++i) {
        const double share = shares[i] / total * (1 - uncovered);
        sumSoFar += share;
        sorted[i].mixShare = share > 0 ? float(share / sumSoFar) : 0;
    }
}

/// The volumes that hold the eye, farthest centre first, so that the nearest is blended last.
std::vector<Influence> volumesAt(const LightTables& tables, const MapLights& map, const TableQuery& query) {
    const glm::dvec3 eye = world::lightFromWorld(query.eye, query.origin);
    std::vector<Influence> found;
    for (const LightId id : map.volumes) {
        const LightVolume& light = tables.lights.at(id);
        const Yards distance = yardsApart(light.centre, eye);
        if (distance >= light.outer) continue;
        found.push_back(
            {&light, distance <= light.inner ? 1 : float((light.outer - distance) / (light.outer - light.inner))});
    }
    if (found.size() > kMostVolumes) {
        throw DataError(std::string(kLightTableFile),
                        fmt::format("{} lights overlap at the eye, and the limit is {}", found.size(), kMostVolumes));
    }
    // Lights that share a centre all take the distance of the first of them, and then the wider goes first.
    const std::vector<Influence> unsorted = found;
    std::ranges::sort(found, {}, [&](const Influence& entry) {
        const auto twin = std::ranges::find_if(unsorted, [&](const Influence& other) {
            return yardsApart(other.light->centre, entry.light->centre) < kSameCentre;
        });
        return std::tuple(-yardsApart(twin->light->centre, eye), -entry.light->inner, entry.light->id);
    });
    easeChangesOfOrder(found, eye);
    return found;
}

/// The default light at full weight, then the zones, then the volumes.
std::vector<Influence> influencesAt(const LightTables& tables, const TableQuery& query) {
    static const MapLights kNoLights;
    const auto entry = query.map ? tables.maps.find(*query.map) : tables.maps.end();
    const MapLights& map = entry == tables.maps.end() ? kNoLights : entry->second;
    const auto fallback = tables.lights.find(map.fallback.value_or(kGlobalLight));
    if (fallback == tables.lights.end()) {
        throw DataError(std::string(kLightTableFile),
                        "the map has no default light, and there is no light 1 to stand in");
    }
    std::vector<Influence> all{{&fallback->second, 1}};
    std::ranges::copy(zonesAt(tables, map, query.eye), std::back_inserter(all));
    std::ranges::copy(volumesAt(tables, map, query), std::back_inserter(all));
    return all;
}

void addSkybox(std::vector<Skybox>& skyboxes, const LightParams& params, float weight) {
    if (!params.skybox || weight <= 0) return;
    auto same = std::ranges::find(skyboxes, params.skybox->model, &Skybox::model);
    if (same == skyboxes.end()) {
        same = skyboxes.insert(same, *params.skybox);
        same->weight = 0;
    }
    same->weight = std::min(same->weight + weight, 1.0F);
}

Light lightOf(Sample sample) {
    sample.light.fogStart = sample.light.fogEnd * sample.fogFraction;
    sample.light.fogStretch = float(sample.drawnFogEnd / sample.light.fogEnd);
    return sample.light;
}

}  // namespace

TableLight tableLight(const LightTables& tables, const TableQuery& query) {
    if (query.liquidParams && tables.params.contains(*query.liquidParams)) {
        return {lightOf(sampleOf(tables.params.at(*query.liquidParams), query))};
    }
    // As in the client, the storm colours are fully in at a quarter of full precipitation.
    const float storminess = std::min(1.0F, 4 * query.precipitation);
    const auto paramsIn = [&](const LightVolume::Pair& pair) -> const LightParams& {
        return tables.params.at(query.underWater ? pair.water : pair.air);
    };
    Sample total;
    std::vector<Skybox> skyboxes;
    for (const auto& [light, weight, mixShare] : influencesAt(tables, query)) {
        const LightParams &clear = paramsIn(light->clear), &storm = paramsIn(light->storm);
        total = mixSamples(total, mixSamples(sampleOf(clear, query), sampleOf(storm, query), storminess), mixShare);
        addSkybox(skyboxes, clear, weight * (1 - storminess));
        addSkybox(skyboxes, storm, weight * storminess);
    }
    return {lightOf(total), std::move(skyboxes)};
}

}  // namespace skyproof::sky
