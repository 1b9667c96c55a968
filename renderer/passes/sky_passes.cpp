#include "passes/sky_passes.hpp"

namespace skyproof::passes {

SkyPasses::SkyPasses(const gl::ShaderLibrary& shaders)
    : dome_(shaders),
      stars_(shaders),
      sun_(shaders),
      moons_(shaders),
      clouds_(shaders),
      precipitation_(shaders),
      flare_(shaders) {}

void SkyPasses::warmUp(const PassContext& context) {
    const glm::vec3 ahead = context.view.camera.pose.forward();
    const SkyFrame everything{.light = {.cloudDensity = 0.5F},
                              .sun = {.direction = ahead, .intensity = 1, .diameter = {4}, .glare = 1},
                              .moons = {{.direction = ahead, .intensity = 1, .diameter = {4}}},
                              .stars = {1},
                              .precipitation = 0.1F};
    const PassContext showingAll{context.commands, context.target, context.pools, context.view, everything, {},
                                 context.objects};
    drawBackground(showingAll);
    drawForeground(showingAll);
}

void SkyPasses::drawBackground(const PassContext& context, const std::function<void()>& drawSkyboxes) {
    block_.write(skyBlockOf(context.sky, context.hidden));
    block_.bind(BLOCK_SKY);
    dome_.draw(context);
    if (drawSkyboxes) drawSkyboxes();
    stars_.draw(context);
    sun_.draw(context);
    moons_.draw(context);
    clouds_.draw(context);
}

void SkyPasses::drawForeground(const PassContext& context) const {
    precipitation_.draw(context);
    flare_.draw(context);
}

}  // namespace skyproof::passes
