#include "world/playback.hpp"

#include <gtest/gtest.h>

namespace skyproof::world {

namespace {

TEST(Playback, VariationsPlayAsOftenAsTheirChancesSayAndAlwaysAlike) {
    Model model;
    model.motion.sequence = {.durationMs = 1000, .chance = 24'575};
    model.variations.emplace_back().sequence = {.durationMs = 1000, .chance = 8192};
    int rare = 0;
    for (std::uint64_t seed = 0; seed < 100; ++seed) {
        for (int lap = 0; lap < 40; ++lap) {
            const auto motionAt = [&](double ms) {
                return playbackAt(model, {.sequenceMs = 1000.0 * lap + ms}, seed).motion;
            };
            ASSERT_EQ(motionAt(10), motionAt(990)) << "a variation plays to its end";
            rare += int(motionAt(500) != &model.motion);
        }
    }
    EXPECT_NEAR(rare, 1000, 90);
}

}  // namespace

}  // namespace skyproof::world
