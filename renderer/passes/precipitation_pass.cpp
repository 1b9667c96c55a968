#include "passes/precipitation_pass.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <glm/common.hpp>

#include "passes/sky_block.hpp"

namespace skyproof::passes {
namespace {

struct DropMotion {
    glm::dvec3 yardsPerSecond;
    double shutterSeconds;
    float radiusYards, swayYards, opacity;
};
/// In the order of `Precipitation`.
constexpr std::array<DropMotion, kPrecipitationNames.size()> kDropMotions{{
    {{2.2, 1.4, -17}, 0.04, 0.006F, 0, 0.55F},
    {{0.5, 0.3, -1.4}, 0, 0.021F, 0.2F, 0.9F},
}};
constexpr std::array<double, WEATHER_BOXES> kBoxYards{12, 26, 56};
constexpr float kMostDrops = 12000;
constexpr double kSwaySeconds = 4;

}  // namespace

void PrecipitationPass::draw(const PassContext& context) const {
    const SkyFrame& sky = context.sky;
    if (context.hidden.contains(Layer::Weather) || sky.precipitation <= 0) return;
    const auto kind = std::size_t(sky.precipitationKind);
    const DropMotion& motion = kDropMotions.at(kind);

    std::array<glm::vec4, WEATHER_BOXES> eyes{};
    std::array<glm::vec3, WEATHER_BOXES> travels{};
    for (std::size_t i = 0; i < kBoxYards.size(); ++i) {
        eyes[i] = {glm::fract((context.view.camera.eye - WorldPoint{}) / kBoxYards[i]), kBoxYards[i]};
        travels[i] = glm::fract(motion.yardsPerSecond * sky.gameTime.value / (kBoxYards[i] * WEATHER_PACE));
    }
    const float count = kMostDrops * std::min(sky.precipitation, 1.0F);
    program_.set("objectId", context.objects.add(Layer::Weather, kPrecipitationNames[kind]));
    program_.set("eyeInBoxes", eyes);
    program_.set("travelInBoxes", travels);
    program_.set("streakYards", glm::vec3(motion.yardsPerSecond * motion.shutterSeconds));
    program_.set("radiusYards", motion.radiusYards);
    program_.set("swayYards", motion.swayYards);
    program_.set("swayTurns", turnsAt(sky.gameTime, kSwaySeconds * WEATHER_PACE));
    program_.set("opacity", motion.opacity);
    program_.set("count", count);
    context.commands.use(program_, backdropState(gl::Blend::Alpha));
    context.commands.drawGenerated(kQuadVertices * QUADS_PER_INSTANCE,
                                   std::size_t(std::ceil(count / QUADS_PER_INSTANCE)));
}

}  // namespace skyproof::passes
