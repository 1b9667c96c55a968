#include "passes/precipitation_pass.hpp"

#include <algorithm>
#include <array>

namespace skyproof::passes {
namespace {

struct DropMotion {
    glm::dvec3 yardsPerSecond;
    double shutterSeconds;  ///< A drop is stretched over the distance that it falls in this time.
    float radiusYards, swayYards, opacity;
};

/// In the order of `Precipitation`. Rain is faster than in nature, so that a still picture shows it as slanting
/// streaks. Snow falls at about its real speed, as round flakes.
constexpr std::array<DropMotion, kPrecipitationNames.size()> kDropMotions{{
    {{2.2, 1.4, -17}, 0.04, 0.006F, 0, 0.55F},
    {{0.5, 0.3, -1.4}, 0, 0.021F, 0.2F, 0.9F},
}};

/// Drops wrap within nested boxes around the eye, so they are densest where they look largest. The sizes are not
/// multiples of each other, which hides the repetition.
constexpr std::array<double, WEATHER_BOXES> kBoxYards{12, 26, 56};
constexpr float kMostDrops = 12000;
constexpr double kSwaySeconds = 4;

}  // namespace

void PrecipitationPass::draw(const PassContext& context, const frame::SkyDraws& draws) const {
    if (!draws.weather) return;
    const SkyFrame& sky = context.inputs.sky;
    const DropMotion& motion = kDropMotions.at(std::size_t(sky.precipitationKind));
    std::array<glm::vec4, WEATHER_BOXES> eyes{};
    std::array<glm::vec3, WEATHER_BOXES> travels{};
    for (std::size_t i = 0; i < kBoxYards.size(); ++i) {
        eyes[i] = {glm::fract((context.inputs.camera.eye - WorldPoint{}) / kBoxYards[i]), kBoxYards[i]};
        travels[i] = glm::fract(motion.yardsPerSecond * sky.gameTime.value / (kBoxYards[i] * WEATHER_PACE));
    }
    const float count = kMostDrops * std::min(sky.precipitation, 1.0F);

    objectId_.set(*draws.weather);
    eyeInBoxes_.set(eyes);
    travelInBoxes_.set(travels);
    streakYards_.set(motion.yardsPerSecond * motion.shutterSeconds);
    radiusYards_.set(motion.radiusYards);
    swayYards_.set(motion.swayYards);
    swayTurns_.set(turnsAt(sky.gameTime, kSwaySeconds * WEATHER_PACE));
    opacity_.set(motion.opacity);
    count_.set(count);
    context.commands.use(program_, backdropState(gl::Blend::Alpha));
    context.commands.drawGenerated(kQuadVertices * QUADS_PER_INSTANCE,
                                   std::size_t(std::ceil(count / QUADS_PER_INSTANCE)));
}

}  // namespace skyproof::passes
