#include "frame/doodad_classes.hpp"

#include <algorithm>
#include <array>
#include <limits>

namespace skyproof::frame {
namespace {

struct SizeClass {
    Yards largest, range, fade;
    bool followsDetail = true;
};

SizeClass classOf(Yards size, const Quality& quality) {
    constexpr auto kClasses =
        std::to_array<SizeClass>({{{1}, {30}, {5}, false},
                                  {{4}, {100}, {10}},
                                  {{15}, {200}, {15}},
                                  {{100}, {750}, {20}},
                                  {{std::numeric_limits<double>::infinity()}, {1250}, {50}, false}});
    // The doodad distance that stands for the client's environment detail of 1.
    constexpr Yards kUsualDistance{300};
    SizeClass found = *std::find_if(kClasses.begin(), kClasses.end() - 1,
                                    [&](const SizeClass& each) { return size <= each.largest; });
    if (found.followsDetail) found.range = found.range * std::clamp(quality.doodadDistance / kUsualDistance, 0.5, 1.5);
    return found;
}

}  // namespace

float doodadOpacity(Yards size, Yards distance, const Quality& quality) {
    const SizeClass found = classOf(size, quality);
    const auto opacity = float((found.range - distance) / found.fade);
    return opacity > 0.99F ? 1 : opacity >= 0.01F ? opacity : 0;
}

}  // namespace skyproof::frame
