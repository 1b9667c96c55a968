#include "compare/comparison.hpp"

#include <gmock/gmock.h>

#include <skyproof/error.hpp>

#include "compare/heat_map.hpp"
#include "compare/reference.hpp"
#include "support/pictures.hpp"

namespace skyproof::compare {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

const Image kNight({120, 80}, {10, 12, 30});
const Image kStarry = test::withPatch(kNight, 70, 20, {4, 4}, {255, 255, 255});

TEST(Gate, IdenticalPicturesPassEvenExactly) {
    const Comparison result = comparePictures(kStarry, kStarry, {.tolerance = {.exact = true}});
    EXPECT_EQ(result.diff, (Diff{.identical = true, .pass = true}));
    EXPECT_THAT(result.messages, ElementsAre());
}

TEST(Gate, TheWindowCatchesWhatTheMeanMisses) {
    const Comparison result = comparePictures(kNight, kStarry);
    EXPECT_LT(result.diff.mean, Tolerance{}.mean);
    EXPECT_FALSE(result.diff.pass);
    EXPECT_EQ(result.worstWindow, (Region{70, 20, 4, 4}));
    EXPECT_THAT(result.messages, ElementsAre(testing::MatchesRegex("worst window 0.9.* is over the limit 0.4")));
}

TEST(Gate, TheMeanCatchesWhatTheWindowMisses) {
    const Comparison result = comparePictures(Image({9, 9}, {200, 90, 30}), Image({9, 9}, {180, 110, 60}));
    EXPECT_THAT(result.messages, ElementsAre("mean 0.33 is over the limit 0.03"));
}

TEST(Gate, AMessageShowsThatItsFigureIsOverTheLimit) {
    const Comparison result =
        comparePictures(Image({9, 9}, {200, 90, 30}), Image({9, 9}, {180, 110, 60}), {.tolerance = {.mean = 0.33}});
    EXPECT_THAT(result.messages, ElementsAre("mean 0.333 is over the limit 0.33"));
}

TEST(Gate, FiguresFollowTheirDefinitionsAtEverySize) {
    for (const Size size : {Size{1, 1}, {3, 9}, {9, 2}, {4, 4}, {23, 17}}) {
        const Comparison result = comparePictures(test::noisePicture(size, 1), test::noisePicture(size, 2));
        const int width = std::min(4, size.width), height = std::min(4, size.height);
        const auto meanOf = [&](Region region) {
            double sum = 0;
            for (int i = 0; i < region.width * region.height; ++i) {
                sum += result.errors.at(region.x + i % region.width, region.y + i / region.width);
            }
            return sum / (region.width * region.height);
        };
        double worst = 0;
        for (int y = 0; y + height <= size.height; ++y) {
            for (int x = 0; x + width <= size.width; ++x) worst = std::max(worst, meanOf({x, y, width, height}));
        }
        EXPECT_NEAR(result.diff.window, worst, 1e-6);
        EXPECT_NEAR(result.diff.mean, meanOf({0, 0, size.width, size.height}), 1e-6);
        EXPECT_EQ(result.diff.max, std::ranges::max(result.errors.pixels));
    }
}

TEST(Gate, ExactFailsOnOneBit) {
    const Image nearly = test::withPatch(kNight, 5, 5, {1, 1}, {10, 12, 31});
    EXPECT_TRUE(comparePictures(kNight, nearly).diff.pass);
    EXPECT_THAT(comparePictures(kNight, nearly, {.tolerance = {.exact = true}}).messages,
                ElementsAre("1 pixel differs, and the tolerance is exact"));
}

TEST(Gate, DifferentSizesFailWhateverTheTolerance) {
    const Comparison result = comparePictures(kNight, Image({80, 120}), {.tolerance = {1, 1}});
    EXPECT_FALSE(result.diff.pass);
    EXPECT_THAT(result.messages, ElementsAre(testing::AllOf(HasSubstr("120x80"), HasSubstr("80x120"))));
}

TEST(Selection, AChangeOutsideItDoesNotBleedIn) {
    Mask mask(kNight.size, 1);
    for (int i = 0; i < 16; ++i) mask.at(70 + i % 4, 20 + i / 4) = 0;
    EXPECT_TRUE(comparePictures(kNight, kStarry, {.selection = {.mask = mask}}).diff.identical);
    EXPECT_TRUE(comparePictures(kNight, kStarry, {.selection = {.region = Region{0, 0, 70, 80}}}).diff.identical);
}

TEST(Selection, TheMeanIsOverTheSelectedPixels) {
    const Comparison whole = comparePictures(kNight, kStarry);
    const Comparison half = comparePictures(kNight, kStarry, {.selection = {.region = Region{0, 0, 120, 40}}});
    EXPECT_NEAR(half.diff.mean, 2 * whole.diff.mean, 1e-9);
    const Comparison sliver = comparePictures(kNight, kStarry, {.selection = {.region = Region{71, 0, 2, 80}}});
    EXPECT_EQ(sliver.worstWindow, (Region{71, 20, 2, 4}));
    EXPECT_EQ(sliver.errors.at(70, 21), 0);
}

TEST(Selection, OneThatDoesNotFitIsRefusedEvenForIdenticalPictures) {
    const auto refuses = [](const Selection& selection, const char* why) {
        EXPECT_THAT([&] { comparePictures(kNight, kNight, {.selection = selection}); },
                    ThrowsMessage<InputError>(HasSubstr(why)));
    };
    refuses({.region = Region{100, 0, 21, 10}}, "within the 120x80 picture");
    refuses({.region = Region{1, 1, std::numeric_limits<int>::max(), 1}}, "within");
    refuses({.region = Region{0, 0, 0, 10}}, "empty");
    refuses({.mask = Mask({12, 8}, 1)}, "the mask is 12x8");
    refuses({.mask = Mask(kNight.size, 0)}, "no pixel");
}

TEST(HeatMap, GrowsLighterWithTheError) {
    EXPECT_EQ(heatColour(0), Rgb8{});
    double previous = 0;
    for (int step = 1; step <= 20; ++step) {
        const auto [r, g, b] = heatColour(float(step) / 20);
        const double luma = 0.3 * r + 0.59 * g + 0.11 * b;
        EXPECT_GT(luma, std::exchange(previous, luma));
    }
}

const Camera kView{.pose = {{30}, {-10}, {55}}, .size = {320, 180}};

double scoreOf(const Reference& reference, Degrees turn, std::uint32_t land = 1) {
    Camera camera = kView;
    camera.pose.yaw = camera.pose.yaw + turn;
    return scoreAgainst(reference, camera, test::landscapePicture(camera, land));
}

TEST(ReferenceScore, IsZeroForTheSamePictureAndAboutOneForAnother) {
    const Reference reference{test::landscapePicture(kView)};
    EXPECT_NEAR(scoreOf(reference, {0}), 0, 1e-5);
    EXPECT_GT(scoreOf(reference, {150}, 2), 0.75);
    EXPECT_EQ(scoreOf({Image({64, 64}, {90, 90, 90})}, {0}), 1);
}

TEST(ReferenceScore, FollowsStructureThroughOtherColoursAndAnotherShape) {
    Image shot = test::withGamma(test::landscapePicture({.pose = kView.pose, .size = {640, 480}}), 1.8);
    for (Rgb8& pixel : shot.pixels) pixel = {std::uint8_t(255 - pixel.b), pixel.r, pixel.g};
    const Reference reference{shot};
    EXPECT_LT(scoreOf(reference, {0}), 0.3);
    EXPECT_LT(scoreOf(reference, {0}), scoreOf(reference, {0.5}));
    EXPECT_LT(scoreOf(reference, {0.5}), scoreOf(reference, {3}));
}

TEST(ReferenceScore, IgnoresWhatIsNotSelected) {
    const Image shot = test::landscapePicture(kView);
    const Selection left{.region = Region{0, 0, 200, 180}};
    EXPECT_EQ(scoreOf({test::withPatch(shot, 200, 50, {90, 90}, {255, 0, 0}), left}, {1}), scoreOf({shot, left}, {1}));
}

TEST(ReferenceScore, LandmarksAddTheirMissInDegrees) {
    const Camera level{.eye = {5, 6, 7}, .size = {200, 100}};
    const Reference reference{.landmarks = {{{105, 6, 7}, {100, 50}}}};
    EXPECT_NEAR(scoreAgainst(reference, level, {}), 0, 1e-9);
    EXPECT_NEAR(scoreAgainst(reference, {level.eye, {{7}}, level.size}, {}), 7, 1e-9);
    EXPECT_NEAR(scoreAgainst(reference, {level.eye, {{180}}, level.size}, {}), 180, 1e-6);
}

TEST(ReferenceScore, PicturesOfAnySizeGiveANumber) {
    for (const Size shot : {Size{1, 1}, {2, 900}, {3000, 3}}) {
        for (const Size view : {Size{1, 1}, {64, 36}}) {
            const double score =
                scoreAgainst({test::noisePicture(shot, 1)}, {.size = view}, test::noisePicture(view, 2));
            EXPECT_THAT(score, testing::AllOf(testing::Ge(0), testing::Le(2)));
        }
    }
}

}  // namespace
}  // namespace skyproof::compare
