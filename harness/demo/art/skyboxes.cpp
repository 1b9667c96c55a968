#include "demo/art/skyboxes.hpp"

#include "demo/craft/noise.hpp"
#include "demo/craft/props.hpp"

namespace skyproof::demo {
namespace {

constexpr float kSkyYards = 100;

Part skyPart(const Mesh& mesh, const Skin& skin, ModelBlend blend) {
    return {.mesh = mesh, .skins = {skin}, .blend = blend, .flags = Part::kUnlit | Part::kUnfogged | Part::kTwoSided};
}

/// Adds a square that faces the eye. Its size is a share of its distance.
void addSkyCard(Mesh& mesh, vec3 direction, float halfSize, Patch patch = {}) {
    const vec3 way = glm::normalize(direction), right = glm::normalize(vec3(way.y, -way.x, 0));
    mesh.card(way * kSkyYards, right * kSkyYards * halfSize, glm::cross(right, way) * kSkyYards * halfSize, patch);
}

/// A dome whose picture has the zenith in its middle and the horizon on a circle near its edge.
Mesh skyDome(float lowestTurns) {
    Mesh mesh;
    mesh.sheet({32, 10}, [=](vec2 at) {
        const vec2 latitude = heading(blend(lowestTurns, 0.25F, at.y));
        return vec3(heading(at.x) * latitude.x, latitude.y) * kSkyYards;
    });
    return mesh.edit(
        [=](Vertex& vertex) { vertex.uv = 0.5F + 0.48F * heading(vertex.uv.x) * vertex.uv.y * (1 - 4 * lowestTurns); });
}

/// The altitude of a point of a dome's texture: 0 on the horizon and 1 at the zenith.
float altitudeAt(vec2 uv) {
    return 1 - glm::distance(uv, vec2(0.5F)) / 0.48F;
}

float billows(vec2 uv, int seed) {
    return noise(uv * 9.0F + 0.5F * vec2(noise(uv * 7.0F, seed + 1, 2), noise(uv * 7.0F, seed + 2, 2)), seed, 5);
}

vec4 nebulaAt(vec2 uv) {
    const float band = ramp(0.34F, 0, std::abs(uv.y - 0.42F + 0.12F * sine(uv.x)));
    const float gas = ramp(-0.7F, 1.1F, billows(uv, 70)) * (0.15F + band) * ramp(0.02F, 0.3F, altitudeAt(uv));
    const Colour hue = blend(rgb(0x1C78A8), rgb(0xB83C98), ramp(-0.5F, 0.5F, noise(uv * 5.0F, 73, 2)));
    return opaque(hue * gas * 0.62F + gas * gas * gas * 0.2F);
}

/// Four stars of different colours.
vec4 starsAt(vec2 uv) {
    constexpr std::array kTints{rgb(0xFFFFFF), rgb(0xB0C8FF), rgb(0xFFD8A8), rgb(0x9090C0)};
    const float inside = mound({fraction(uv.x * 2), fraction(uv.y * 2)}, vec2(0.5F), 0.48F);
    return {kTints[int(uv.x * 2) + 2 * int(uv.y * 2)], inside};
}

vec4 planetAt(vec2 uv) {
    constexpr float kRadius = 0.235F;
    const vec2 at = turned(uv - 0.5F, 0.05F) / kRadius;
    const float out = glm::length(at), ringRadius = glm::length(at * vec2(1, 4.2F));
    const float lit =
        ramp(-0.25F, 0.8F, glm::dot(vec3(at, std::sqrt(saturate(1 - out * out))), {-0.75F, -0.35F, 0.5F}));
    const Colour bands =
        blend(rgb(0xD87860), rgb(0xFFE0B0), saturate(0.55F + 0.5F * noise({at.x * 0.5F, at.y * 5}, 74, 3)));
    const Colour globe = blend(rgb(0x20143C), bands, lit);
    const float disc = ramp(1.01F, 0.985F, out), hidden = at.y < 0 ? disc : 0;
    const float ring = ramp(1.3F, 1.36F, ringRadius) * ramp(2.05F, 1.95F, ringRadius) *
                       (0.6F + 0.3F * noise({ringRadius * 9, 0.5F}, 75)) * (1 - hidden);
    const float alpha = blend(disc, 1.0F, ring);
    return {alpha > 0 ? blend(globe, rgb(0xE8C8C0), ring / alpha) : rgb(0xA08088), alpha};
}

vec4 curtainAt(vec2 uv) {
    const float up = 1 - uv.y, ends = ramp(0, 0.25F, uv.x) * ramp(1, 0.75F, uv.x);
    const float reach = 0.75F + 0.22F * noise({uv.x * 40, 0.5F}, 76, 2), fade = saturate(1 - up / reach);
    const Colour hue =
        blend(blend(rgb(0x50FF98), rgb(0x20C8B0), ramp(0.1F, 0.35F, up)), rgb(0xA048F0), ramp(0.25F, 0.6F, up));
    return {hue, ends * ramp(0.01F, 0.11F, up) * fade * (0.35F + 0.65F * fade)};
}

}  // namespace

std::string addStarrySky(Catalogue& files) {
    Mesh stars, planet;
    for (int star = 0; star < 1500; ++star) {
        const Random random(77, star);
        const float up = random(0, 0.04F, 0.999F), rare = random(1) * random(2) * random(3);
        addSkyCard(stars, {heading(random(4)) * std::sqrt(1 - up * up), up}, 0.0028F + 0.007F * rare,
                   {vec2(star % 2, star >> 1 & 1) / 2.0F, vec2(0.5F)});
    }
    addSkyCard(planet, {1, 0, 0.48F}, 0.3F);
    const auto texture = [&](const std::string& name, int side, vec4 (*colourAt)(vec2), Encoding encoding) {
        return Skin{
            files.addTexture("Skies\\" + name, [=] { return painted({side, side}, colourAt); }, encoding), false};
    };
    const Model model{
        .parts = {skyPart(skyDome(0), texture("Nebula", 512, nebulaAt, Encoding::Raw), ModelBlend::AddColour),
                  skyPart(stars, texture("Stars", 32, starsAt, Encoding::Raw), ModelBlend::Add),
                  skyPart(planet, texture("Planet", 256, planetAt, Encoding::Raw), ModelBlend::Alpha)}};
    return addModel(files, "Environments\\Skies\\Starfield", model).file;
}

std::string addEmberSky(Catalogue& files, Colour horizon) {
    const auto colourAt = [=](vec2 uv) {
        const float up = altitudeAt(uv), cloud = billows(uv, 80);
        const Colour burning = blend(blend(rgb(0x300C1C), rgb(0xA02C20), ramp(-0.7F, 0.4F, cloud - up)), rgb(0xFFB050),
                                     ramp(0.1F, 1, cloud - up));
        return opaque(blend(horizon, burning, ramp(0.02F, 0.25F, up)));
    };
    const Skin skin{
        files.addTexture("Skies\\Embers", [=] { return painted({512, 512}, colourAt); }, Encoding::Raw), false};
    return addModel(files, "Environments\\Skies\\Embers",
                    {.parts = {skyPart(skyDome(-0.25F), skin, ModelBlend::Opaque)}})
        .file;
}

std::string addAurora(Catalogue& files) {
    Mesh curtains;
    for (int curtain = 0; curtain < 3; ++curtain) {
        const float n = float(curtain);
        curtains.sheet({64, 1}, [=](vec2 at) {
            const float fold = 11 * sine(at.x * 2.3F + 0.37F * n) + 2 * sine(at.x * 6.1F + 0.2F * n);
            const vec2 ground = turned({105 - 30 * n + fold, (0.5F - at.x) * (300 - 50 * n)}, 0.06F * n - 0.04F);
            return vec3(ground, 21 + 34 * at.y);
        });
    }
    const std::string rays = files.addTexture(
        "Skies\\AuroraRays",
        [] {
            return painted({512, 4}, [](vec2 uv) {
                return opaque(Colour(saturate(0.66F + 0.3F * tilingNoise({uv.x, 0}, {24, 1}, 78, 3))));
            });
        },
        Encoding::Raw);
    Part part = skyPart(curtains,
                        {files.addTexture(
                             "Skies\\Aurora", [] { return painted({256, 128}, curtainAt); }, Encoding::Raw),
                         false},
                        ModelBlend::Add);
    part.skins.push_back({.texture = rays, .scroll = looping<vec3>(240000, {vec3(0), {1, 0, 0}})});
    part.alpha.bySequence.emplace_back();
    for (int hour = 0; hour <= 24; ++hour) part.alpha.bySequence[0].push_back(ramp(6, 8, std::abs(float(hour) - 12)));
    return addModel(files, "Environments\\Skies\\Aurora", {.parts = {part}, .sequences = {{.ms = 24000}}}).file;
}

}  // namespace skyproof::demo
