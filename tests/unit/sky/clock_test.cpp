#include <cmath>

#include <skyproof/clock.hpp>
#include <skyproof/error.hpp>

#include "skies.hpp"

namespace skyproof::test {
namespace {

using enum DayPhase;
using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::IsEmpty;

TEST(Clock, ReadsALateDateAsExactlyAsAnEarlyOne) {
    const ClockReading reading = Calendar{}.read({700000 * 1440.0 + 1110.25});
    EXPECT_EQ(reading.day, 700000);
    EXPECT_EQ(reading.hour, Calendar{}.read({1110.25}).hour);
    EXPECT_EQ(Calendar{86400}.read({86400 + 3600 * 6.5}).hour, Hour{6.5});
    EXPECT_EQ(Calendar{}.read({-60}).day, -1);
    EXPECT_EQ(Calendar{}.read({-60}).hour, Hour{23});
}

TEST(Clock, APhaseHoldsItsFirstMomentAndNotItsLast) {
    for (const auto& [hour, phase] :
         {std::pair{5.49, Night}, {5.5, Dawn}, {7, Day}, {17.99, Day}, {18, Dusk}, {19.5, Night}}) {
        EXPECT_EQ(Calendar{}.read({60 * hour}).phase, phase) << hour;
    }
    Environment late = at(0, 19);
    late.sky.phases = PhaseStarts{.dusk = {20}, .night = {22}};
    EXPECT_EQ(skyOf(late).phase, Day);
}

TEST(Clock, MovingForwardEmitsEachPhaseOnceAndInOrder) {
    Clock clock(GameTime{17 * 60});
    EXPECT_THAT(clock.advance(60s), ElementsAre(PhaseEvent{Dusk, 0, {1080}}));
    EXPECT_THAT(clock.advance(1s), IsEmpty());
    EXPECT_THAT(clock.jumpTo({1440 + 420}),
                ElementsAre(PhaseEvent{Night, 0, {1170}}, PhaseEvent{Dawn, 1, {1770}}, PhaseEvent{Day, 1, {1860}}));
    EXPECT_EQ(clock.jumpTo(clock.now() + GameTime{1440 * 1000}).size(), 4000);
}

TEST(Clock, PausingAndMovingBackwardEmitNothing) {
    Clock clock(GameTime{1440 + 720});
    clock.setPaused(true);
    EXPECT_THAT(clock.advance(1h), IsEmpty());
    EXPECT_EQ(clock.reading().hour, Hour{12});
    EXPECT_THAT(clock.scrubTo({3}), IsEmpty());
    EXPECT_EQ(clock.now(), GameTime{1440 + 180});
    clock.setPaused(false);
    clock.setScale(-10);
    EXPECT_THAT(clock.advance(60s), IsEmpty());
    EXPECT_EQ(clock.now(), GameTime{1440 + 180 - 600});
}

TEST(Clock, CountsElapsedDaysApartFromTheCalendar) {
    Clock clock(GameTime{18 * 60});
    clock.jumpTo({1440 + 30});
    EXPECT_EQ(clock.reading().day, 1);
    EXPECT_EQ(clock.elapsedDays(), 0);
    clock.scrubTo({18});
    EXPECT_EQ(clock.elapsedDays(), 1);
}

TEST(Clock, RefusesWhatCannotBeATime) {
    EXPECT_THROW(Clock({}, {0}), InputError);
    EXPECT_THROW(Clock({}, {1440, {.dawn = {8}}}), InputError);
    EXPECT_THROW(Clock().jumpTo({NAN}), InputError);
    EXPECT_THROW(skyOf({.gameTime = {INFINITY}}), InputError);
    EXPECT_THROW(skyOf({.secondsPerDay = 0}), InputError);
    EXPECT_THROW(skyOf({.timeOfDay = Hour{-1}}), InputError);
    EXPECT_THROW(skyOf({.weather = {.fog = 2}}), InputError);
}

TEST(Clock, AFixedHourReplacesTheHourAndNothingElse) {
    sky::Surroundings dungeon = onMap(603);
    dungeon.map.fixedHour = Hour{2};
    Environment environment = at(15, 12);
    EXPECT_EQ(skyOf(environment, dungeon).hour, Hour{2});
    environment.timeOfDay = Hour{22};
    const SkyFrame sky = skyOf(environment, dungeon);
    EXPECT_EQ(sky.hour, Hour{22});
    EXPECT_EQ(sky.gameTime, environment.gameTime);
    EXPECT_DOUBLE_EQ(sky.moons.at(0).phase, 15.5 / 30);
}

TEST(Clock, WithoutServerTimeItIsNoonAndTheMoonsFollowThePath) {
    const SkyFrame sky = skyOf({.gameTime = {-1}, .pathTime = {-60}});
    EXPECT_EQ(sky.hour, Hour{12});
    EXPECT_DOUBLE_EQ(sky.moons.at(0).phase, 1 - 60.0 / 240);
    EXPECT_DOUBLE_EQ(sky.moons.at(1).phase, 1 - 60.0 / 210);
    EXPECT_EQ(skyOf({.gameTime = {30}, .pathTime = {-90}}).hour, Hour{23}) << "a flight may begin before day 0";
}

TEST(Smoothing, MovesByTheSameShareHoweverTimeIsCut) {
    const SkyFrame dark{.light = {.direct = Colour(0)}}, bright{.phase = Dusk, .light = {.direct = Colour(1)}};
    SkySmoother once, often;
    once.step(dark, 0ms);
    often.step(dark, 0ms);
    for (int i = 0; i < 9; ++i) often.step(bright, 18ms);
    EXPECT_NEAR(often.step(bright, 18ms).light.direct.r, 1 - std::exp(-1), 1e-5);
    const SkyFrame eased = once.step(bright, 180ms);
    EXPECT_NEAR(eased.light.direct.r, 1 - std::exp(-1), 1e-5);
    EXPECT_EQ(eased.phase, Dusk);
}

TEST(Smoothing, SnapsOnAJumpButNotAtMidnight) {
    const auto after = [](Hour hour, bool underWater) {
        SkySmoother smoother;
        smoother.step({.hour = {23.99}}, 0ms);
        return smoother.step({.hour = hour, .haze = 1, .underWater = underWater}, 16ms).haze;
    };
    EXPECT_LT(after({0.01}, false), 0.1);
    EXPECT_EQ(after({12}, false), 1);
    EXPECT_EQ(after({23.99}, true), 1);
}

}  // namespace
}  // namespace skyproof::test
