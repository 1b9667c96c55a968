#include "passes/star_pass.hpp"

#include "passes/sky_block.hpp"

namespace skyproof::passes {

void StarPass::draw(const PassContext& context) const {
    constexpr std::size_t kStars = 5000;
    constexpr double kTwinkleSeconds = 48;
    const SkyFrame& sky = context.sky;
    if (context.hidden.contains(Layer::Stars) || sky.stars.intensity <= 0 || sky.underWater) return;
    program_.set("objectId", context.objects.add(Layer::Stars, "stars"));
    program_.set("worldFromSky", sky.worldFromSky);
    program_.set("intensity", sky.stars.intensity);
    program_.set("twinkleTurns", turnsAt(sky.gameTime, kTwinkleSeconds));
    context.commands.use(program_, backdropState(gl::Blend::Screen));
    context.commands.drawGenerated(kQuadVertices * QUADS_PER_INSTANCE, kStars / QUADS_PER_INSTANCE);
}

}  // namespace skyproof::passes
