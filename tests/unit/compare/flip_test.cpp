#include "compare/flip.hpp"

#include <gmock/gmock.h>
#include <hwy/targets.h>
#include <nlohmann/json.hpp>

#include <skyproof/error.hpp>

#include "compare/comparison.hpp"
#include "compare/flip_model.hpp"
#include "compare/picture_file.hpp"
#include "flip_plain.hpp"
#include "support/files.hpp"
#include "support/pictures.hpp"

namespace skyproof::compare {
namespace {

/// What single precision leaves of the metric: its square roots magnify a rounding error to about this.
constexpr double kRounding = 2e-4;

double largestGap(const ErrorMap& a, const ErrorMap& b) {
    double gap = 0;
    for (std::size_t i = 0; i < a.pixels.size(); ++i) {
        const double here = std::abs(a.pixels[i] - b.pixels[i]);
        if (!(here <= gap)) gap = here;
    }
    return gap;
}

TEST(Flip, KernelsHaveThePapersWeights) {
    const flip_model::Kernels kernels(kDefaultPixelsPerDegree);
    EXPECT_EQ(kernels.reach(), 10);
    EXPECT_NEAR(kernels.lightDark.taps[1], 0.2417037, 1e-7);
    EXPECT_NEAR(kernels.redGreen.taps[1], 0.2399823, 1e-7);
    EXPECT_NEAR(kernels.blueYellowWide.taps[1], 0.1092717, 1e-7);
    EXPECT_NEAR(kernels.blueYellowNarrow.taps[1], 0.0748192, 1e-7);
    EXPECT_NEAR(kernels.smooth.taps[1], 0.1359502, 1e-7);
    EXPECT_NEAR(kernels.edge.taps[1], -0.1256490, 1e-7);
    EXPECT_NEAR(kernels.point.taps[1], -0.2426999, 1e-7);
    EXPECT_NEAR(kernels.point.taps[9], 0.0138062, 1e-7);
}

TEST(Flip, FlatColoursGiveTheirKnownErrors) {
    const auto errorOf = [](Rgb8 a, Rgb8 b) { return plainFlip(Image({3, 2}, a), Image({3, 2}, b)).at(1, 1); };
    EXPECT_NEAR(errorOf({0, 0, 0}, {255, 255, 255}), 0.96738, 1e-5);
    EXPECT_NEAR(errorOf({200, 90, 30}, {180, 110, 60}), 0.3332, 1e-4);
    EXPECT_NEAR(errorOf({0, 255, 0}, {0, 0, 255}), 1, 1e-6);
}

TEST(Flip, EveryInstructionSetAgreesWithThePlainVersion) {
    struct Pair {
        Image a, b;
        PixelsPerDegree density = kDefaultPixelsPerDegree;
    };
    const Camera camera{.size = {150, 140}}, turned{.pose = {{0.4}}, .size = camera.size};
    const std::vector<Pair> pairs{
        {test::landscapePicture(camera), test::withGamma(test::landscapePicture(turned), 1.1)},
        {test::noisePicture({65, 129}, 1), test::noisePicture({65, 129}, 2)},
        {test::noisePicture({1, 1}, 3), test::noisePicture({1, 1}, 4)},
        {test::noisePicture({7, 5}, 5), test::noisePicture({7, 5}, 6)},
        {test::noisePicture({70, 9}, 7), test::noisePicture({70, 9}, 8), {30}},
        {test::noisePicture({70, 40}, 9), test::noisePicture({70, 40}, 10), {600}},
        {Image({20, 20}, {0, 0, 0}), Image({20, 20}, {1, 2, 0})},
    };
    const std::int64_t supported = hwy::SupportedTargets();
    for (const auto& [a, b, density] : pairs) {
        const ErrorMap expected = plainFlip(a, b, density);
        for (std::int64_t targets = supported; targets != 0; targets &= targets - 1) {
            const std::int64_t target = targets & -targets;
            hwy::SetSupportedTargetsForTest(target);
            hwy::GetChosenTarget().Update(target);
            EXPECT_LE(largestGap(flip(a, b, {density}), expected), kRounding)
                << hwy::TargetName(target) << " at " << a.size.width << "x" << a.size.height;
        }
    }
    hwy::SetSupportedTargetsForTest(0);
    hwy::GetChosenTarget().Update(supported);
}

TEST(Flip, SkippingChangesNoValueAndLeavesExactZeros) {
    const Image before = test::noisePicture({200, 300}, 1);
    Image after = before;
    // At corners, at the seams of tiles, and just within reach of one.
    const std::vector<glm::ivec2> changes{{0, 0}, {199, 299}, {63, 127}, {73, 200}, {118, 40}, {118, 62}};
    for (const glm::ivec2 at : changes) after.at(at.x, at.y).g ^= 0x80U;
    const ErrorMap errors = flip(before, after), expected = plainFlip(before, after);
    for (int y = 0; y < 300; ++y) {
        for (int x = 0; x < 200; ++x) {
            const auto reaches = [&](glm::ivec2 at) { return std::abs(at.x - x) <= 10 && std::abs(at.y - y) <= 10; };
            ASSERT_NEAR(errors.at(x, y), expected.at(x, y), std::ranges::any_of(changes, reaches) ? kRounding : 0)
                << x << ", " << y;
        }
    }
}

TEST(Flip, NeitherThreadsNorOrderChangeAValue) {
    const Image a = test::noisePicture({330, 260}, 1), b = test::noisePicture({330, 260}, 2);
    EXPECT_TRUE(flip(a, b, {.threads = 1}) == flip(b, a, {.threads = 5}));
}

TEST(Flip, RefusesAnAbsurdViewingDistance) {
    const Image picture({2, 2});
    EXPECT_THROW(flip(picture, picture, {{0}}), InputError);
    EXPECT_THROW(flip(picture, picture, {{1e9}}), InputError);
}

TEST(Flip, MatchesNvidiasImplementation) {
    SKYPROOF_NEEDS_SAMPLES();
    const std::filesystem::path folder = test::samplesFolder() / ".." / "flip" / "pairs";
    if (!exists(folder)) GTEST_SKIP() << "there is no flip/pairs beside the samples";
    const auto cases = nlohmann::json::parse(test::bytesOf(folder / "expected.json")).at("cases");
    ASSERT_FALSE(cases.empty());
    for (const auto& expected : cases) {
        SCOPED_TRACE(expected.at("name").get<std::string>());
        const Image a = readPicture(folder / expected.at("reference").get<std::string>());
        const Image b = readPicture(folder / expected.at("test").get<std::string>());
        const FlipOptions options{{expected.at("ppd").get<double>()}};
        const Diff diff = comparePictures(a, b, {.flip = options}).diff;
        EXPECT_NEAR(diff.mean, expected.at("mean_float64").get<double>(), 2e-5);
        EXPECT_NEAR(diff.max, expected.at("max").get<double>(), kRounding);
        EXPECT_NEAR(diff.window, expected.at("window").get<double>(), kRounding);
        const ErrorMap errors = flip(a, b, options);
        for (const auto& sample : expected.at("samples")) {
            EXPECT_NEAR(errors.at(sample.at("x"), sample.at("y")), sample.at("value").get<double>(), kRounding);
        }
    }
}

}  // namespace
}  // namespace skyproof::compare
