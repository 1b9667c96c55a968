#include <algorithm>
#include <cmath>

#include <skyproof/sky.hpp>

#include "sky/curve.hpp"
#include "sky/light_models.hpp"

namespace skyproof {
namespace {

/// The time constant: long enough to hide a step, and short enough that a change is 95% done in about half a second.
constexpr Milliseconds kEasingTime{180};
/// A larger change of hour is a jump. At the clock's usual rate it is 30 real seconds, far longer than any frame.
constexpr Hour kJump{0.5};

bool isJump(const SkyFrame& from, const SkyFrame& to) {
    const Hour apart{std::abs(std::remainder((to.hour - from.hour).value, 24))};
    return apart > kJump || from.underWater != to.underWater;
}

}  // namespace

const SkyFrame& SkySmoother::step(const SkyFrame& target, Milliseconds elapsed) {
    if (!current_ || isJump(*current_, target)) return current_.emplace(target);

    const double share = 1 - std::exp(-std::max(elapsed / kEasingTime, 0.0));
    const SkyFrame& last = *current_;
    SkyFrame next = target;
    const auto ease = [&](auto& value, const auto& from) { value = sky::lerp(from, value, share); };
    next.light = sky::mixLights(last.light, target.light, float(share));
    ease(next.sun.colour, last.sun.colour);
    ease(next.sun.horizonGlow, last.sun.horizonGlow);
    for (const auto amount : {&Photometry::sunLux, &Photometry::sunKelvin, &Photometry::moonLux, &Photometry::exposure})
        ease(next.photometry.*amount, last.photometry.*amount);
    ease(next.haze, last.haze);
    ease(next.precipitation, last.precipitation);
    ease(next.nightGlow, last.nightGlow);
    // Skybox weights are not eased, so under a starry skybox the stars are not either, or both sets would show.
    if (std::ranges::none_of(next.skyboxes, &Skybox::hasStars)) ease(next.stars.intensity, last.stars.intensity);
    return *current_ = std::move(next);
}

}  // namespace skyproof
