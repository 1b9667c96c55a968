#include "passes/moon_pass.hpp"

#include <algorithm>
#include <numbers>

namespace skyproof::passes {

void MoonPass::draw(const PassContext& context, const frame::SkyDraws& draws) const {
    constexpr float kHaloRadii = 3.6F;  // Short of the other moon, whose dark side would cut a hole in the halo.
    for (const auto& [moon, intensity, id] : draws.moons) {
        const double phaseAngle = 2 * std::numbers::pi * moon->phase;
        objectId_.set(id);
        seed_.set(unsigned(std::ranges::find(kMoonNames, moon->name) - kMoonNames.begin()) + 1);
        towardItsSun_.set({std::sin(phaseAngle), 0, -std::cos(phaseAngle)});
        tint_.set(moon->colour);
        intensity_.set(intensity);
        backdrop_.set(draws.dome ? 1 : 0);
        disc_.set(moon->direction, moon->diameter, kHaloRadii);
        context.commands.use(program_, backdropState(gl::Blend::Premultiplied));
        context.commands.drawGenerated(kQuadVertices);
    }
}

}  // namespace skyproof::passes
