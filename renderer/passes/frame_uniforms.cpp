#include "passes/frame_uniforms.hpp"

#include <algorithm>
#include <cmath>

#include "common/bindings.h"
#include "world/coordinates.hpp"

namespace skyproof::passes {

namespace {

CameraBlock cameraBlock(const frame::FrameInputs& inputs, const frame::View& view) {
    const Camera& camera = inputs.camera;
    const glm::dvec2 eyeCell = glm::round(glm::dvec2(camera.eye.x, camera.eye.y) / world::kCellYards);
    return {.clipFromRelative = view.clipFromRelative,
            .viewFromRelative = inputs.viewFromRelative(),
            .right = camera.pose.right(),
            .focalPixels = float(camera.focalLength()),
            .up = camera.pose.up(),
            .nearYards = frame::View::kNearYards,
            .forward = camera.pose.forward(),
            .viewYards = float(inputs.scene.quality.viewDistance.value),
            .sizePixels = {view.size.width, view.size.height},
            .eyeCell = eyeCell,
            .eyeFromCell = world::vectorOf(camera.eye) - glm::dvec3(eyeCell * world::kCellYards, 0),
            .orthographic = camera.orthographicYards ? 1.F : 0.F};
}

LightBlock lightBlock(const frame::FrameInputs& inputs) {
    constexpr FogRange kBeyondAnyWorld{{1e7}, {2e7}};
    const Light& light = inputs.sky.light;
    const FogRange fog = inputs.fog().value_or(kBeyondAnyWorld);
    return {.direct = light.direct,
            .fogEndYards = float(fog.end.value),
            .ambient = light.ambient,
            .fogPerYard = float(Yards{1} / (fog.end - fog.start)),
            .fogColour = light.fog,
            .fogExponent = light.fogExponent,
            .towardLight = light.towardLight,
            .edgeYards = float((inputs.fog() ? inputs.viewDistance() : fog.end).value),
            .horizonGlow = inputs.sky.sun.horizonGlow,
            .bakedShadow = inputs.hasBakedShadows() ? 1.F : 0.F,
            .glowHeading = Pose{Pose::facing(inputs.sky.sun.direction, {}).yaw}.forward(),
            .highlight = light.highlight};
}

LampBlock lampBlock(std::span<const frame::Lamp> lamps) {
    static_assert(frame::kMostLamps < LAMP_SLOTS);
    LampBlock block;
    for (std::size_t i = 0; i < lamps.size(); ++i) {
        block.positions.at(i + 1) = {lamps[i].position, 0};
        block.colours.at(i + 1) = {lamps[i].colour, 0};
    }
    return block;
}

/// Fine octaves move faster than coarse ones, and each in another direction, so that clouds change shape as they drift.
glm::vec4 cloudDriftAt(GameTime time, int octave) {
    // The coarsest octave crosses a cell in about four minutes. The headings step by about a fifth of a turn.
    const double cellsPerSecond = 0.004 * std::pow(2.4, octave);
    const double heading = 1.25 * octave;
    const glm::dvec2 heaped = cellsPerSecond * time.value * glm::dvec2(std::cos(heading), std::sin(heading));
    const glm::dvec2 veil = time.value * glm::dvec2(0.002, 0.001);
    // The arbitrary offset keeps the octaves' lattices from lining up at time 0.
    return glm::mod(glm::dvec4(heaped, veil) + 17.3 * (octave + 1), double{CLOUD_PERIOD});
}

SkyBlock skyBlock(const SkyFrame& sky, const frame::SkyDraws& draws) {
    const Light& light = sky.light;
    SkyBlock block{.towardSun = sky.sun.direction,
                   .sunlight = sky.sun.intensity * draws.discVisibility,
                   .sunColour = sky.sun.colour,
                   .haze = sky.haze,
                   .cloudLit = light.cloudLit,
                   .cloudDensity = light.cloudDensity,
                   .cloudShade = light.cloudShade,
                   .cloudOpacity = draws.cloudOpacity};
    // Under water everything distant is fog, the sky included.
    for (std::size_t i = 0; i < block.rings.size(); ++i)
        block.rings[i] = {sky.underWater ? light.fog : light.sky[i], 1};
    if (!sky.moons.empty()) {
        const Moon& moon = sky.moons.front();
        block.towardMoon = moon.direction;
        block.moonlight = float(moon.fullness()) * moon.intensity * draws.discVisibility;
    }
    for (int octave = 0; octave < CLOUD_OCTAVES; ++octave)
        block.cloudDrift.at(octave) = cloudDriftAt(sky.gameTime, octave);
    return block;
}

/// The largest change between two lights: absolute for colours and directions, and relative for the fog's numbers.
float changeBetween(const LightBlock& a, const LightBlock& b) {
    const auto fogOf = [](const LightBlock& l) { return glm::vec3(l.fogEndYards, l.fogPerYard, l.fogExponent); };
    float largest = std::max(std::abs(a.bakedShadow - b.bakedShadow), std::abs(a.edgeYards / b.edgeYards - 1));
    for (const glm::vec3& change :
         {a.direct - b.direct, a.ambient - b.ambient, a.fogColour - b.fogColour, a.towardLight - b.towardLight,
          a.horizonGlow - b.horizonGlow, a.highlight - b.highlight, glm::vec3(a.glowHeading - b.glowHeading, 0),
          fogOf(a) / fogOf(b) - 1.0F}) {
        largest = std::max({largest, std::abs(change.x), std::abs(change.y), std::abs(change.z)});
    }
    return largest;
}

}  // namespace

void FrameUniforms::setFrame(const frame::FrameInputs& inputs, std::span<const frame::Lamp> lamps) {
    if (inputs.scene.look.hasClientWorld()) lamps_.write(lampBlock(lamps));
    const LightBlock light = lightBlock(inputs);
    if (writtenLight_ && changeBetween(light, *writtenLight_) < lightThreshold_) {
        ++lightWritesSkipped_;
    } else {
        light_.write(writtenLight_.emplace(light));
        ++lightWrites_;
    }
}

void FrameUniforms::setView(const frame::FrameInputs& inputs, const frame::View& view, const frame::SkyDraws& sky) {
    sky_.write(skyBlock(inputs.sky, sky));
    setCamera(inputs, view);
}

void FrameUniforms::setCamera(const frame::FrameInputs& inputs, const frame::View& view) {
    camera_.write(cameraBlock(inputs, view));
    bind();
}

void FrameUniforms::bind() const {
    camera_.bind(BLOCK_CAMERA);
    light_.bind(BLOCK_LIGHT);
    lamps_.bind(BLOCK_LAMPS);
    sky_.bind(BLOCK_SKY);
}

void FrameUniforms::describe(Metrics& metrics) const {
    metrics.lightWrites = lightWrites_;
    metrics.lightWritesSkipped = lightWritesSkipped_;
}

}  // namespace skyproof::passes
