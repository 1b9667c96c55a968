#include "history/trend.hpp"

#include <gmock/gmock.h>

#include "support/timing_noise.hpp"

namespace skyproof::history {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

std::vector<int> indicesOf(const Trend& trend) {
    std::vector<int> indices(trend.steps.size());
    std::ranges::transform(trend.steps, indices.begin(), &Step::index);
    return indices;
}

Trend noisyTrend(int count, auto timeOf, test::TimingNoise noise = {0.01}, unsigned seed = 1) {
    return trendOfNoisy(test::NoisyClock(noise, seed).series(count, timeOf));
}

TEST(NoisyTrend, OnSharedCoresNineStepsOfTenAreFoundAndFewAreInvented) {
    constexpr int kTrials = 300;
    int found = 0, enclosed = 0, invented = 0;
    for (int seed = 0; seed < kTrials; ++seed) {
        const int at = 5 + seed % 41;
        const Trend stepped = noisyTrend(50, [&](int i) { return i < at ? 20 : 22; }, test::kSharedCores, seed);
        for (const Step& step : stepped.steps) {
            found += std::abs(step.index - at) <= 1 ? 1 : 0;
            enclosed += step.earliest <= at && at <= step.latest ? 1 : 0;
        }
        const Trend flat = noisyTrend(50, [](int) { return 20; }, test::kSharedCores, kTrials + seed);
        invented += flat.steps.empty() && !flat.drift ? 0 : 1;
    }
    EXPECT_GE(found, 0.9 * kTrials);
    EXPECT_GE(enclosed, 0.9 * kTrials);
    EXPECT_LT(invented, 0.05 * kTrials);
}

TEST(NoisyTrend, ARegressionAndItsRepairAreBothFoundAndCancel) {
    const Trend trend = noisyTrend(1000, [](int i) { return i >= 611 && i < 623 ? 13 : 10; });
    ASSERT_THAT(indicesOf(trend), ElementsAre(611, 623));
    EXPECT_NEAR(trend.steps[0].before, 10, 0.1);
    EXPECT_NEAR(trend.steps[0].after, 13, 0.2);
    EXPECT_NEAR(trend.steps[1].ratio(), 1 / 1.3, 0.02);
    EXPECT_FALSE(trend.drift);
    EXPECT_FALSE(trend.endsHigher());
}

TEST(NoisyTrend, OneOrTwoSlowRunsAreNoStepHoweverSlow) {
    EXPECT_THAT(noisyTrend(30, [](int i) { return i == 9 || i == 10 || i == 29 ? 500 : 10; }).steps, IsEmpty());
}

TEST(NoisyTrend, ASteadyClimbIsDriftAndAStepUponItIsStillFound) {
    const Trend climb = noisyTrend(12, [](int i) { return std::pow(1.09, i); });
    EXPECT_THAT(climb.steps, IsEmpty());
    EXPECT_NEAR(climb.drift.value_or(1), std::pow(1.09, 11), 0.1);

    const Trend both = noisyTrend(80, [](int i) { return std::pow(1.004, i) * (i < 30 ? 1 : 1.2); });
    EXPECT_THAT(indicesOf(both), ElementsAre(30));
    EXPECT_NEAR(both.drift.value_or(1), std::pow(1.004, 79), 0.04);
}

TEST(NoisyTrend, AClimbLateInALongHistoryIsDrift) {
    const Trend trend = noisyTrend(500, [](int i) { return std::pow(1.005, std::max(0, i - 440)); });
    EXPECT_THAT(trend.steps, IsEmpty());
    EXPECT_NEAR(trend.drift.value_or(1), std::pow(1.005, 59), 0.04);
}

TEST(NoisyTrend, EqualValuesOfAnyNumberShowNothing) {
    for (std::size_t count = 1; count < 20; ++count) {
        const Trend trend = trendOfNoisy(std::vector(count, 7.0));
        EXPECT_THAT(trend.levels, testing::AllOf(testing::SizeIs(count), testing::Each(testing::DoubleNear(7, 1e-6))));
        EXPECT_THAT(trend.steps, IsEmpty());
    }
}

TEST(ExactTrend, AStepShowsAtOnceAndSmallChangesAddUpToDrift) {
    const Trend trend = trendOfExact(std::vector<double>{100, 104, 104, 108, 108, 112, 112, 224});
    EXPECT_THAT(indicesOf(trend), ElementsAre(7));
    EXPECT_DOUBLE_EQ(trend.drift.value_or(1), 1.12);
    EXPECT_THAT(indicesOf(trendOfExact(std::vector<double>{100, 109})), ElementsAre(1));
}

TEST(ExactTrend, NinePercentInEveryRunIsDrift) {
    const Trend trend = trendOfExact(test::NoisyClock({0}, 1).series(10, [](int i) { return std::pow(1.09, i); }));
    EXPECT_THAT(trend.steps, IsEmpty());
    EXPECT_NEAR(trend.drift.value_or(1), std::pow(1.09, 9), 1e-9);
    EXPECT_TRUE(trend.endsHigher());
}

}  // namespace
}  // namespace skyproof::history
