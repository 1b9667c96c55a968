#include "files/text.hpp"
#include "report/input_shapes.hpp"
#include "serial/write.hpp"
#include "survey/probe.hpp"

namespace skyproof::survey {
namespace {

using serial::Json;

/// Drops the digits that a float gains on its way to a double, and the sign of a zero.
double sevenPlaces(double value) {
    return files::roundedTo(7, value);
}

template <typename Range, typename Convert>
Json probeList(const Range& values, Convert convert) {
    Json list = Json::array();
    for (const auto& value : values) list.push_back(convert(value));
    return list;
}

Json probeVector(const glm::dvec3& v) {
    return {sevenPlaces(v.x), sevenPlaces(v.y), sevenPlaces(v.z)};
}

Json probeGround(const Probe& probe) {
    if (!probe.groundHeight) return nullptr;
    return {{"height", sevenPlaces(probe.groundHeight->value)},
            {"clearance", sevenPlaces(probe.camera.eye.z - probe.groundHeight->value)}};
}

Json probeLight(const Light& light) {
    return {{"direct", probeVector(light.direct)},
            {"ambient", probeVector(light.ambient)},
            {"fog", probeVector(light.fog)},
            {"fogStart", sevenPlaces(light.fogStart.value)},
            {"fogEnd", sevenPlaces(light.fogEnd.value)},
            {"glow", sevenPlaces(light.glow)},
            {"sky", probeList(light.sky, probeVector)},
            {"cloudDensity", sevenPlaces(light.cloudDensity)},
            {"towardLight", probeVector(light.towardLight)}};
}

Json probeSkybox(const Skybox& skybox) {
    return {{"model", skybox.model}, {"weight", sevenPlaces(skybox.weight)}, {"hasStars", skybox.hasStars}};
}

Json probeMoon(const Moon& moon) {
    return {{"name", moon.name},
            {"direction", probeVector(moon.direction)},
            {"phase", sevenPlaces(moon.phase)},
            {"intensity", sevenPlaces(moon.intensity)}};
}

Json probeHit(const Hit& hit) {
    return {{"layer", nameOf(hit.layer)},
            {"asset", hit.asset},
            {"uniqueId", hit.uniqueId ? Json(std::uint32_t(*hit.uniqueId)) : nullptr},
            {"distance", sevenPlaces(hit.distance.value)}};
}

Json probePixelJson(const PixelProbe& pixel) {
    if (!pixel.hit) return nullptr;
    Json object{{"position", probeVector(world::vectorOf(pixel.position))}};
    object.update(probeHit(*pixel.hit));
    return object;
}

}  // namespace

std::string probeJson(const Probe& probe) {
    const WorldPoint& eye = probe.camera.eye;
    const TileKey tile = world::tileOf(eye);
    const world::ChunkKey chunk = world::chunkOf(eye);
    const glm::dvec2 grid = world::gridOf(eye);
    const SkyFrame& sky = probe.sky;
    Json document{
        {"map", {{"id", probe.map.id ? Json(std::uint32_t(*probe.map.id)) : nullptr}, {"folder", probe.map.folder}}},
        {"position", probeVector(world::vectorOf(eye))},
        {"placement", probeVector(probe.placement)},
        {"tilePosition", {sevenPlaces(grid.x), sevenPlaces(grid.y)}},
        {"tile", {tile.x, tile.y}},
        {"chunk", {chunk.column, chunk.row}},
        {"ground", probeGround(probe)},
        {"underWater", sky.underWater},
        {"clock", {{"day", sky.day}, {"hour", sevenPlaces(sky.hour.value)}, {"phase", nameOf(sky.phase)}}},
        {"light", probeLight(sky.light)},
        {"photometry", serial::write(sky.photometry)},
        {"skyboxes", probeList(sky.skyboxes, probeSkybox)},
        {"sun", {{"direction", probeVector(sky.sun.direction)}, {"intensity", sevenPlaces(sky.sun.intensity)}}},
        {"moons", probeList(sky.moons, probeMoon)},
        {"stars", {{"intensity", sevenPlaces(sky.stars.intensity)}}},
        {"inside", probeList(probe.inside, probeHit)},
        {"occluders", probeList(probe.occluders, probeHit)},
    };
    if (probe.pixel) document["pixel"] = probePixelJson(*probe.pixel);
    return serial::layOut(document);
}

}  // namespace skyproof::survey
