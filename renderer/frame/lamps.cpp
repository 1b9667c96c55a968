#include "frame/lamps.hpp"

#include <algorithm>
#include <utility>

namespace skyproof::frame {

LampSet lampsNear(std::span<const Lamp> lamps, const EyeSphere& bounds, LampCount count) {
    std::vector<std::pair<float, std::uint8_t>> inReach;
    for (std::size_t i = 0; i < lamps.size(); ++i) {
        const float yards = glm::distance(lamps[i].position, bounds.centre);
        if (yards <= bounds.radius + kLampReachYards) inReach.emplace_back(yards, std::uint8_t(i + 1));
    }
    std::ranges::sort(inReach);
    LampSet set{};
    for (std::size_t i = 0; i < std::min(inReach.size(), std::size_t(count)); ++i) set[i] = inReach[i].second;
    return set;
}

}  // namespace skyproof::frame
