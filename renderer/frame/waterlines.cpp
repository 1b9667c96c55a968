#include "frame/waterlines.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

#include <glm/geometric.hpp>

namespace skyproof::frame {

Waterlines::Cone::Cone(const EyeSphere& sphere) {
    const float yards = glm::length(sphere.centre);
    surroundsEye = !(yards > sphere.radius);
    if (surroundsEye) return;
    axis = sphere.centre / yards;
    sine = sphere.radius / yards;
    cosine = std::sqrt(1 - sine * sine);
}

bool Waterlines::Cone::meets(const Cone& other) const {
    const float cosineOfSum = cosine * other.cosine - sine * other.sine;
    return surroundsEye || other.surroundsEye || glm::dot(axis, other.axis) >= cosineOfSum;
}

Waterlines::Waterlines(std::span<const LiquidDraw> liquids) {
    for (const LiquidDraw& liquid : liquids) {
        for (const EyeBox& box : liquid.patches) {
            const Cone cone(box.sphere());
            if (box.min.z < 0) below_.push_back({-box.min.z, cone});
            if (box.max.z > 0) above_.push_back({box.max.z, cone});
        }
    }
    for (std::vector<Patch>* side : {&below_, &above_}) std::ranges::sort(*side, std::greater{}, &Patch::yards);
}

std::optional<float> Waterlines::cutting(const EyeSphere& thing) const {
    if (const std::optional yards = farthestMet(below_, thing, thing.radius - thing.centre.z)) return -*yards;
    return farthestMet(above_, thing, thing.radius + thing.centre.z);
}

/// The height from the eye of the farthest patch that overlaps the item, if the item reaches past it. With a nearer
/// patch, the pool at the foot of a waterfall would be painted over the fall.
std::optional<float> Waterlines::farthestMet(std::span<const Patch> patches, const EyeSphere& thing, float reachYards) {
    if (patches.empty() || reachYards <= patches.back().yards) return {};
    const Cone cone(thing);
    const auto met = std::ranges::find_if(patches, [&](const Patch& patch) { return patch.cone.meets(cone); });
    return met != patches.end() && reachYards > met->yards ? std::optional(met->yards) : std::nullopt;
}

}  // namespace skyproof::frame
