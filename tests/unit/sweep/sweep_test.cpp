#include "sweep/sweep.hpp"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <skyproof/error.hpp>

#include "compare/picture_file.hpp"
#include "files/output_folder.hpp"
#include "support/files.hpp"
#include "support/pictures.hpp"
#include "sweep/contact_sheet.hpp"

namespace skyproof::sweep {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

constexpr SweepPoint kGuess{{{220}, {-5}, {60}}, {600}};
constexpr Pose kTruth{{233.7}, {-17.9}, {48.4}};

std::vector<double> yawsOf(Range range, bool relative = false) {
    std::vector<double> yaws;
    for (const SweepPoint& point : Grid{.yaw = range, .relative = relative}.around(kGuess))
        yaws.push_back(point.pose.yaw.value);
    return yaws;
}

TEST(Grid, IncludesBothEndsAsTheyWereTyped) {
    EXPECT_THAT(yawsOf({-0.3, 0.3, 0.2}), ElementsAre(-0.3, -0.1, 0.1, 0.3));
    EXPECT_THAT(yawsOf({-0.3, 0.3, 0.3}, true), ElementsAre(219.7, 220, 220.3));
    EXPECT_THAT(yawsOf({0, 10, 4}), ElementsAre(0, 4, 8, 10));
    EXPECT_THAT(yawsOf({10, 0, 5}), ElementsAre(10, 5, 0));
    EXPECT_THAT(yawsOf({10, 0, -5}), ElementsAre(10, 5, 0));
    EXPECT_THAT(yawsOf({7, 7, 1}), ElementsAre(7));
}

TEST(Grid, VariesYawFastestAndKeepsTheAxesWithoutARange) {
    const std::vector<SweepPoint> points = Grid{.yaw = Range{0, 1, 1}, .gameTime = Range{0, 60, 30}}.around(kGuess);
    ASSERT_EQ(points.size(), 6U);
    EXPECT_EQ(points[3], (SweepPoint{{{1}, {-5}, {60}}, {30}}));
}

TEST(Grid, RefusesWhatCannotBeDrawn) {
    const auto refuses = [](const Grid& grid, const char* why) {
        EXPECT_THAT([&] { grid.around(kGuess); }, ThrowsMessage<InputError>(HasSubstr(why)));
    };
    refuses({.fov = Range{40, 60, 0}}, "the step of the fov range is zero");
    refuses({.yaw = Range{0, 360, 1e-300}}, "the limit is 10000");
    refuses({.yaw = Range{0, 100, 1}, .pitch = Range{-50, 49, 1}}, "10100 poses");
    refuses({.pitch = Range{-86, 0, 1}, .relative = true}, "reaches -91");
    refuses({.fov = Range{0, 10, 5}}, "outside 1 to 179");
    EXPECT_EQ((Grid{.yaw = Range{1, 100, 1}, .pitch = Range{-50, 49, 1}}.count()), kMaxPoses);
}

class Sweep : public testing::Test {
protected:
    Result run(const Grid& grid = {}) {
        job.points = grid.around(kGuess);
        return sweep(job, [&](const Camera& camera, GameTime, DrawRequest) {
            ++drawings;
            return Capture{test::landscapePicture(camera)};
        });
    }

    static void expectTruth(const Result& result, double within) {
        const Pose& pose = result.best->point.pose;
        EXPECT_NEAR(pose.yaw.value, kTruth.yaw.value, within);
        EXPECT_NEAR(pose.pitch.value, kTruth.pitch.value, within);
        EXPECT_NEAR(pose.fov.value, kTruth.fov.value, 2 * within);
    }

    compare::Landmark landmarkAt(glm::dvec2 pixel) const {
        return {job.camera.eye + 80.0 * Camera{job.camera.eye, kTruth, job.camera.size}.rayThrough(pixel), pixel};
    }

    test::ScratchFolder scratch;
    Job job{.camera = {.eye = {100, 200, 30}, .size = {160, 90}},
            .referenceFile = scratch.path() / "private/shot.jpg",
            .folder = scratch.path() / "out"};
    int drawings = 0;
};

TEST_F(Sweep, WithoutAReferenceWritesEachPoseAndNoScore) {
    const Result result = run({.yaw = Range{-10, 10, 10}, .relative = true});
    const auto json = nlohmann::json::parse(test::bytesOf(job.folder / kJsonName));
    EXPECT_FALSE(json.contains("best"));
    EXPECT_EQ(
        json["poses"][2],
        (nlohmann::json{{"yaw", 230}, {"pitch", -5}, {"fov", 60}, {"gameTime", 600}, {"image", "poses/0002.png"}}));
    const Image last = test::landscapePicture({.pose = result.poses[2].point.pose, .size = job.camera.size});
    EXPECT_TRUE(compare::readPicture(job.folder / "poses/0002.png") == last);
    const Image sheet = compare::readPicture(job.folder / kSheetName);
    EXPECT_FALSE(std::ranges::search(sheet.pixels, std::span(&last.at(0, 80), 160)).empty());
}

TEST_F(Sweep, RanksTheRightPoseFirst) {
    job.reference.image =
        test::withGamma(test::landscapePicture({.pose = {{225}, {-5}, {60}}, .size = {320, 180}}), 1.4);
    const Result result = run({.yaw = Range{210, 230, 5}});
    EXPECT_EQ(result.fieldsFor(*result.best), R"("pose": {"yaw": 225, "pitch": -5, "fov": 60})");
    EXPECT_EQ(result.doubt, "");
}

TEST_F(Sweep, RefiningFindsADegradedScreenshotsPoseInAFewDrawings) {
    const Image point = test::withGamma(test::landscapePicture({.pose = kTruth, .size = {320, 240}}), 0.7);
    const Image covered = test::withPatch(point, 200, 100, {70, 90}, {30, 30, 30});
    job.reference.image = compare::decodePicture(test::jpegOf(covered, 50), "shot");
    job.refine = true;
    const Result result = run();
    expectTruth(result, 0.1);
    EXPECT_EQ(result.doubt, "");
    EXPECT_LE(drawings, 12);
    EXPECT_TRUE(exists(job.folder / result.best->image));
}

TEST_F(Sweep, RefiningSearchesAllOfAGridTooCoarseToRank) {
    job.reference.image = test::landscapePicture({.pose = kTruth, .size = job.camera.size});
    job.refine = true;
    expectTruth(run({.yaw = Range{70, 250, 30}}), 0.1);
}

TEST_F(Sweep, TwoLandmarksGiveThePoseAndOneLeavesTheFovAlone) {
    job.refine = true;
    job.reference.landmarks = {landmarkAt({20.5, 70.5}), landmarkAt({140, 15})};
    expectTruth(run(), 0.001);
    job.reference.landmarks.pop_back();
    const Result result = run();
    EXPECT_EQ(result.best->point.pose.fov, kGuess.pose.fov);
    EXPECT_THAT(result.doubt, HasSubstr("one landmark"));
}

TEST_F(Sweep, SaysWhenTheBestIsNotToBeTrusted) {
    job.reference.image = test::landscapePicture({.pose = kGuess.pose, .size = job.camera.size});
    EXPECT_THAT(run({.yaw = Range{-0.1, 0.1, 0.2}, .relative = true}).doubt, HasSubstr("not clearly better"));
    EXPECT_EQ(run({.gameTime = Range{0, 60, 60}}).doubt, "") << "one pose at two times is still one pose";
    job.reference.image = test::noisePicture({160, 90}, 1);
    EXPECT_THAT(run().doubt, HasSubstr("no pose is clearly like the reference"));
    job.reference = {.landmarks = {landmarkAt({20, 70}), landmarkAt({140, 15}), landmarkAt({80, 45})}};
    job.reference.landmarks[2].pixel.y += 30;
    job.refine = true;
    EXPECT_THAT(run().doubt, HasSubstr("the landmarks miss"));
}

TEST_F(Sweep, RefiningNeedsSomethingToRankBy) {
    job.refine = true;
    EXPECT_THROW(run(), InputError);
    EXPECT_EQ(drawings, 0);
}

TEST_F(Sweep, CopiesTheScreenshotOnlyWhenAskedAndRemovesOnlyItsOwnFiles) {
    const auto filesInFolder = [&] {
        std::vector<std::string> names;
        for (const auto& entry : std::filesystem::recursive_directory_iterator(job.folder)) {
            if (entry.is_regular_file()) names.push_back(entry.path().filename());
        }
        return names;
    };
    scratch.put("out/poses/mine.png", "keep me");
    job.reference.image = test::noisePicture({32, 18}, 1);
    job.embedReference = true;
    EXPECT_TRUE(compare::readPicture(job.folder / run({.yaw = Range{0, 2, 1}}).reference) == job.reference.image);
    job.embedReference = false;
    EXPECT_EQ(run().reference, "../private/shot.jpg");
    EXPECT_THAT(filesInFolder(), testing::UnorderedElementsAre("mine.png", "0000.png", kJsonName, kPageName, kSheetName,
                                                               files::OutputFolder::kListName));
}

TEST_F(Sweep, TheSheetOfAHugeGridIsNoLargerThanAFullOne) {
    job.camera.size = {4, 2};
    const auto sheetSizeFor = [&](double poses) {
        run({.yaw = Range{1, poses, 1}});
        return compare::readPicture(job.folder / kSheetName).size;
    };
    EXPECT_EQ(sheetSizeFor(kMostSheetPoses + 40), sheetSizeFor(kMostSheetPoses));
}

}  // namespace
}  // namespace skyproof::sweep
