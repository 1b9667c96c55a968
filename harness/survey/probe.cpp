#include "survey/probe.hpp"

#include <cmath>

#include <fmt/core.h>

#include "query/state.hpp"
#include "world/map_files.hpp"

namespace skyproof::survey {
namespace {

template <typename Vector>
std::string numbersText(const Vector& vector, int decimals) {
    std::string text;
    for (int i = 0; i < Vector::length(); ++i) text += fmt::format("{}{:.{}f}", i == 0 ? "" : ",", vector[i], decimals);
    return text;
}

std::string colourText(const Colour& colour) {
    const glm::ivec3 bytes = glm::round(glm::clamp(colour, 0.0F, 1.0F) * 255.0F);
    return fmt::format("#{:02x}{:02x}{:02x}", bytes.r, bytes.g, bytes.b);
}

/// Formats a direction as the yaw and pitch that face it.
std::string bearingText(const glm::vec3& direction) {
    const Pose pose = Pose::facing(direction, {});
    return fmt::format("yaw {:.1f}, pitch {:.1f}", pose.yaw.value, pose.pitch.value);
}

std::string probeLine(std::string_view label, std::string_view text) {
    return fmt::format("{:<11}{}\n", label, text);
}

std::string groundText(const Probe& probe) {
    if (!probe.groundHeight) return "none: a hole, or no tile";
    const double clearance = probe.camera.eye.z - probe.groundHeight->value;
    return fmt::format("{:.2f}; the eye is {:.2f} yards {} it", probe.groundHeight->value, std::abs(clearance),
                       clearance < 0 ? "UNDER" : "above");
}

std::string placeText(const Probe& probe) {
    const WorldPoint& eye = probe.camera.eye;
    const TileKey tile = world::tileOf(eye);
    const world::ChunkKey chunk = world::chunkOf(eye);
    const std::string file = formats::isOnMap(tile) ? world::adtName(probe.map, tile).spelling() : "beyond the map";
    return probeLine("map", probe.map.folder + (probe.map.id ? fmt::format(" ({})", unsigned(*probe.map.id)) : "")) +
           probeLine("position", numbersText(world::vectorOf(eye), 2)) +
           probeLine("placement", numbersText(probe.placement, 2)) +
           probeLine("tile", fmt::format("{}: {}, chunk column {}, row {}", numbersText(world::gridOf(eye), 5), file,
                                         chunk.column, chunk.row)) +
           probeLine("ground", groundText(probe));
}

std::string lightText(const SkyFrame& sky) {
    const Light& light = sky.light;
    std::string dome;
    for (const Colour& colour : light.sky) dome += colourText(colour) + " ";
    const int minutes = int(sky.hour.value * 60 + 1e-6);
    return probeLine("clock",
                     fmt::format("day {}, {:02}:{:02}, {}", sky.day, minutes / 60, minutes % 60, nameOf(sky.phase))) +
           probeLine("light", fmt::format("direct {} from {}; ambient {}{}", colourText(light.direct),
                                          bearingText(light.towardLight), colourText(light.ambient),
                                          sky.underWater ? "; under water" : "")) +
           probeLine("fog", fmt::format("{} from {:.0f} to {:.0f} yards", colourText(light.fog), light.fogStart.value,
                                        light.fogEnd.value)) +
           probeLine("sky", fmt::format("{}from the zenith down; cloud density {:.2f}", dome, light.cloudDensity));
}

std::string photometryText(const Photometry& light) {
    return probeLine("physical",
                     fmt::format("sun {:.0f} lux at {:.0f} K, moon {:.2f} lux, exposure {:.1f} EV100; {} casts shadows",
                                 light.sunLux, light.sunKelvin, light.moonLux, light.exposure,
                                 light.sunCastsShadows    ? "the sun"
                                 : light.moonCastsShadows ? "the moon"
                                                          : "neither"));
}

std::string bodiesText(const SkyFrame& sky) {
    std::string text =
        probeLine("sun", fmt::format("{}; intensity {:.2f}", bearingText(sky.sun.direction), sky.sun.intensity));
    for (const Moon& moon : sky.moons) {
        text += probeLine("moon", fmt::format("{}: {}; phase {:.2f}, intensity {:.2f}", moon.name,
                                              bearingText(moon.direction), moon.phase, moon.intensity));
    }
    text += probeLine("stars", fmt::format("intensity {:.2f}", sky.stars.intensity));
    for (const Skybox& skybox : sky.skyboxes) {
        text += probeLine("skybox", fmt::format("{}; weight {:.2f}{}", skybox.model, skybox.weight,
                                                skybox.hasStars ? "; has stars" : ""));
    }
    return text;
}

std::string hitText(const Hit& hit) {
    return fmt::format("{}: {}{}", nameOf(hit.layer), hit.asset,
                       hit.uniqueId ? fmt::format(", id {}", unsigned(*hit.uniqueId)) : "");
}

std::string surroundingsText(const Probe& probe) {
    std::string text;
    for (const Hit& hit : probe.inside) text += probeLine("inside", hitText(hit));
    if (probe.inside.empty()) text += probeLine("inside", "nothing");
    for (const Hit& hit : probe.occluders) {
        text += probeLine("ahead", fmt::format("{:.1f} yards, {}", hit.distance.value, hitText(hit)));
    }
    if (probe.occluders.empty()) text += probeLine("ahead", "nothing within the view distance");
    return text;
}

std::string pixelText(const std::optional<PixelProbe>& pixel) {
    if (!pixel) return {};
    if (!pixel->hit) return probeLine("pixel", "nothing within the view distance");
    const WorldPoint& at = pixel->position;
    return probeLine("pixel", fmt::format("{:.1f} yards, {}", pixel->hit->distance.value, hitText(*pixel->hit))) +
           probeLine("landmark", fmt::format(R"({{"world": [{:.3f}, {:.3f}, {:.3f}], "pixel": [{}, {}]}})", at.x, at.y,
                                             at.z, pixel->centre.x, pixel->centre.y));
}

PixelProbe probePixel(const World& world, const run::RenderInputs& view, glm::ivec2 pixel, Hour hour) {
    const glm::dvec2 centre = glm::dvec2(pixel) + 0.5;
    const WorldPoint from = view.camera.orthographicYards ? view.camera.pointAt(centre, 0) : view.camera.eye;
    const glm::dvec3 direction = glm::normalize(view.camera.rayThrough(centre));
    const std::vector<Hit> hits = world.castRay(view.scene, from, direction, hour);
    if (hits.empty()) return {centre};
    return {centre, hits.front(), from + direction * hits.front().distance.value};
}

}  // namespace

world::Origin originOf(const World& world, const Map& map) {
    query::Lookup lookup = world.state().lookup(/*allowsDamage=*/true);
    const formats::Wdt* wdt = lookup.wdt(map);
    return wdt != nullptr ? world::originOf(*wdt) : world::Origin::MapCorner;
}

Probe probe(const World& world, const run::RenderInputs& view, std::optional<glm::ivec2> pixel) {
    const WorldPoint& eye = view.camera.eye;
    const SkyFrame sky = world.sky(view.scene, view.environment, eye);
    return {.map = view.scene.map,
            .camera = view.camera,
            .placement = world::placementFromWorld(eye, originOf(world, view.scene.map)),
            .groundHeight = world.groundHeightIn(view.scene, eye),
            .sky = sky,
            .inside = world.objectsHolding(view.scene, eye, sky.hour),
            .occluders = world.castRay(view.scene, eye, view.camera.pose.forward(), sky.hour),
            .pixel = pixel ? std::optional(probePixel(world, view, *pixel, sky.hour)) : std::nullopt};
}

std::string probeText(const Probe& probe) {
    return placeText(probe) + lightText(probe.sky) + photometryText(probe.sky.photometry) + bodiesText(probe.sky) +
           surroundingsText(probe) + pixelText(probe.pixel);
}

}  // namespace skyproof::survey
