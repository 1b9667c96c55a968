#include "run/causes/motion.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <glm/geometric.hpp>

namespace skyproof::run {

Motion motionBetween(const Placement& before, const Placement& after, const Precision& least) {
    const double cosine = std::abs(glm::dot(glm::normalize(before.rotation), glm::normalize(after.rotation)));
    return {{glm::length(after.position - before.position)},
            degreesFromRadians(2 * std::acos(std::min(cosine, 1.0))),
            before.scale,
            after.scale,
            least};
}

std::string wordsFor(const Motion& motion) {
    std::string text;
    const auto add = [&](const std::string& part) { text += (text.empty() ? "" : " and ") + part; };
    if (motion.moved())
        add(fmt::format("moved {:.{}f} yards", motion.distance.value,
                        motion.distance < Yards{0.01} ? 3
                        : motion.distance < Yards{1}  ? 2
                                                      : 1));
    if (motion.turned())
        add(fmt::format("turned {:.{}f} degrees", motion.angle.value,
                        motion.angle < Degrees{0.1} ? 3
                        : motion.angle < Degrees{5} ? 1
                                                    : 0));
    if (motion.scaled()) add(fmt::format("was scaled from {:.4g} to {:.4g}", motion.scaleBefore, motion.scaleAfter));
    return text;
}

}  // namespace skyproof::run
