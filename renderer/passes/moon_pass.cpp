#include "passes/moon_pass.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "passes/sky_block.hpp"

namespace skyproof::passes {

void MoonPass::draw(const PassContext& context) const {
    constexpr float kHaloRadii = 3.6F;  // Short of the other moon, whose dark side would cut a hole in it.
    if (context.hidden.contains(Layer::Moons)) return;
    for (const Moon& moon : context.sky.moons) {
        const float intensity = moon.intensity * discVisibility(context.sky);
        if (intensity <= 0) continue;
        const double phaseAngle = 2 * std::numbers::pi * moon.phase;
        program_.set("objectId", context.objects.add(Layer::Moons, moon.name));
        program_.set("seed", unsigned(std::ranges::find(kMoonNames, moon.name) - kMoonNames.begin()) + 1);
        program_.set("towardItsSun", glm::vec3(std::sin(phaseAngle), 0, -std::cos(phaseAngle)));
        program_.set("tint", moon.colour);
        program_.set("intensity", intensity);
        program_.set("backdrop", context.hidden.contains(Layer::Dome) ? 0.0F : 1.0F);
        placeDisc(program_, moon.direction, moon.diameter, kHaloRadii);
        context.commands.use(program_, backdropState(gl::Blend::Premultiplied));
        context.commands.drawGenerated(kQuadVertices);
    }
}

}  // namespace skyproof::passes
