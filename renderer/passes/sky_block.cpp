#include "passes/sky_block.hpp"

#include <cmath>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "sky/skyboxes.hpp"

namespace skyproof::passes {
namespace {

/// Fine octaves move faster than coarse ones, and each another way, so that clouds change shape as they drift.
glm::vec4 cloudDriftAt(GameTime time, int octave) {
    const double cellsPerSecond = 0.004 * std::pow(2.4, octave);
    const double heading = 1.25 * octave;
    const glm::dvec2 heaped = cellsPerSecond * time.value * glm::dvec2(std::cos(heading), std::sin(heading));
    const glm::dvec2 veil = time.value * glm::dvec2(0.002, 0.001);
    return glm::mod(glm::dvec4(heaped, veil) + 17.3 * (octave + 1), double{CLOUD_PERIOD});
}

float proceduralVisibility(const SkyFrame& sky) {
    return sky.underWater ? 0 : sky::proceduralShare(sky.skyboxes);
}

}  // namespace

SkyBlock skyBlockOf(const SkyFrame& sky, LayerSet hidden) {
    const Light& light = sky.light;
    SkyBlock block{.towardSun = sky.sun.direction,
                   .sunlight = sky.sun.intensity * discVisibility(sky),
                   .sunColour = sky.sun.colour,
                   .haze = sky.haze,
                   .cloudLit = light.cloudLit,
                   .cloudDensity = light.cloudDensity,
                   .cloudShade = light.cloudShade,
                   .cloudOpacity = cloudOpacity(sky, hidden)};
    // Under water all that is far is fog, the sky included.
    for (std::size_t i = 0; i < block.rings.size(); ++i)
        block.rings[i] = {sky.underWater ? light.fog : light.sky[i], 1};
    if (!sky.moons.empty()) {
        const Moon& moon = sky.moons.front();
        block.towardMoon = moon.direction;
        block.moonlight = float(moon.fullness()) * moon.intensity * discVisibility(sky);
    }
    for (int octave = 0; octave < CLOUD_OCTAVES; ++octave)
        block.cloudDrift.at(octave) = cloudDriftAt(sky.gameTime, octave);
    return block;
}

float discVisibility(const SkyFrame& sky) {
    return (1 - 0.7F * sky.haze) * proceduralVisibility(sky);
}

float cloudOpacity(const SkyFrame& sky, LayerSet hidden) {
    if (hidden.contains(Layer::Clouds)) return 0;
    return glm::smoothstep(0.0F, 0.15F, sky.light.cloudDensity) * proceduralVisibility(sky);
}

void placeDisc(const gl::Program& program, const glm::vec3& direction, Degrees diameter, float reach) {
    program.set("towardDisc", direction);
    program.set("discRight", glm::vec3(Pose::facing(direction, {}).right()));
    program.set("discRadius", float(std::tan(radians(diameter) / 2)));
    program.set("discReach", reach);
}

float turnsAt(GameTime time, double periodSeconds) {
    return float(glm::fract(time.value / periodSeconds));
}

}  // namespace skyproof::passes
