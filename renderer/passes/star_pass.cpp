#include "passes/star_pass.hpp"

namespace skyproof::passes {

void StarPass::draw(const PassContext& context, const frame::SkyDraws& draws) const {
    constexpr std::size_t kStars = 5000;    // About as many as the naked eye can see in the whole sky.
    constexpr double kTwinkleSeconds = 48;  // Each star twinkles a whole number of times in this period.
    if (!draws.stars) return;
    const SkyFrame& sky = context.inputs.sky;
    objectId_.set(*draws.stars);
    worldFromSky_.set(sky.worldFromSky);
    intensity_.set(sky.stars.intensity);
    twinkleTurns_.set(turnsAt(sky.gameTime, kTwinkleSeconds));
    context.commands.use(program_, backdropState(gl::Blend::Screen));
    context.commands.drawGenerated(kQuadVertices * QUADS_PER_INSTANCE, kStars / QUADS_PER_INSTANCE);
}

}  // namespace skyproof::passes
