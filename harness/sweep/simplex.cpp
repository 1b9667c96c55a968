#include "sweep/simplex.hpp"

#include <algorithm>
#include <array>

#include <glm/geometric.hpp>

#include "sweep/grid.hpp"

namespace skyproof::sweep {
namespace {

/// Yaw, pitch and half the field of view: a degree of each moves the picture's edge about as far.
using Point = glm::dvec3;

Pose poseAt(const Point& place) {
    return {{place.x},
            std::clamp(Degrees{place.y}, -kSteepestPitch, kSteepestPitch),
            std::clamp(Degrees{2 * place.z}, kNarrowestFov, kWidestFov)};
}

struct Corner {
    Point place{};
    double cost = 0;
};

}  // namespace

ScoredPose descend(const PoseCost& cost, const Pose& start, Degrees stride, Degrees precision) {
    constexpr int kMostSteps = 400;
    const auto cornerAt = [&](const Point& place) { return Corner{place, cost(poseAt(place))}; };
    const Point origin{start.yaw.value, start.pitch.value, start.fov.value / 2};
    std::array corners{cornerAt(origin), cornerAt(origin + Point(stride.value, 0, 0)),
                       cornerAt(origin + Point(0, std::copysign(stride.value, -origin.y), 0)),
                       cornerAt(origin + Point(0, 0, stride.value))};
    Corner &best = corners[0], &worst = corners[3];
    for (int step = 0;; ++step) {
        std::ranges::stable_sort(corners, {}, &Corner::cost);
        const auto isNear = [&](const Corner& corner) {
            return glm::distance(corner.place, best.place) < precision.value;
        };
        if (step == kMostSteps || std::ranges::all_of(corners, isNear)) return {poseAt(best.place), best.cost};

        const Point centre = (corners[0].place + corners[1].place + corners[2].place) / 3.0,
                    away = centre - worst.place;
        const Corner reflected = cornerAt(centre + away);
        if (reflected.cost < best.cost) {
            worst = std::ranges::min(reflected, cornerAt(centre + 2.0 * away), {}, &Corner::cost);
        } else if (reflected.cost < corners[2].cost) {
            worst = reflected;
        } else if (const Corner contracted = cornerAt(centre + (reflected.cost < worst.cost ? 0.5 : -0.5) * away);
                   contracted.cost < std::min(reflected.cost, worst.cost)) {
            worst = contracted;
        } else {
            for (std::size_t i = 1; i < corners.size(); ++i)
                corners[i] = cornerAt((best.place + corners[i].place) / 2.0);
        }
    }
}

}  // namespace skyproof::sweep
