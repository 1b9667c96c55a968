#include "sweep/eye_search.hpp"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <skyproof/error.hpp>

#include "compare/picture_file.hpp"
#include "support/files.hpp"
#include "support/pictures.hpp"
#include "sweep/sweep.hpp"

namespace skyproof::sweep {
namespace {

using testing::HasSubstr;

/// Patchy level ground at height 0 that ends 300 yards from the origin, under the far land of `landscapePicture`.
Capture plainSeenBy(const Camera& camera) {
    static const Image kPatches = test::noisePicture({256, 256}, 5);
    Capture seen{test::landscapePicture(camera), Raster<float>(camera.size)};
    const glm::dmat3 rayFromPixel = compare::rayFromPixel(camera);
    for (int y = 0; y < camera.size.height; ++y) {
        for (int x = 0; x < camera.size.width; ++x) {
            const glm::dvec3 ray = rayFromPixel * glm::dvec3(x + 0.5, y + 0.5, 1);
            const double depth = -camera.eye.z / ray.z;
            const WorldPoint ground = camera.eye + ray * depth;
            if (!(depth > 0 && std::hypot(ground.x, ground.y) < 300)) continue;
            seen.image.at(x, y) = kPatches.at(int(128 + ground.x / 4), int(128 + ground.y / 4));
            seen.depth.at(x, y) = float(depth);
        }
    }
    return seen;
}

class EyeSearch : public testing::Test {
protected:
    Result run(WorldPoint given, std::optional<Yards> reach) {
        job.camera.eye = given;
        job.eyeReach = reach;
        return sweep(job, [](const Camera& camera, GameTime, DrawRequest) { return plainSeenBy(camera); });
    }

    void takeScreenshot() {
        const Image faded = test::withGamma(plainSeenBy(truth).image, 0.7);
        const Image withCharacter = test::withPatch(faded, 150, 85, {20, 45}, {30, 30, 30});
        job.reference.image = compare::decodePicture(test::jpegOf(withCharacter, 60), "shot");
    }

    /// Each is a pixel's column and row, and the depth of what it shows.
    void pickLandmarks(std::initializer_list<glm::dvec3> places) {
        for (const glm::dvec3& place : places)
            job.reference.landmarks.push_back({truth.pointAt(glm::dvec2(place), place.z), glm::dvec2(place)});
    }

    void expectCamera(const Result& result, double within) const {
        const Pose& pose = result.best->point.pose;
        EXPECT_LT(glm::length(result.best->eye.value() - truth.eye), within);
        EXPECT_NEAR(pose.yaw.value, truth.pose.yaw.value, within);
        EXPECT_NEAR(pose.pitch.value, truth.pose.pitch.value, within);
        EXPECT_NEAR(pose.fov.value, truth.pose.fov.value, within);
        EXPECT_EQ(result.doubt, "");
    }

    const Camera truth{{10, 20, 16}, {{90}, {-20}, {54}}, {320, 180}};
    test::ScratchFolder scratch;
    Job job{.camera = truth,
            .points = {{{{97}, {-14}, {60}}}},
            .referenceFile = scratch.path() / "shot.jpg",
            .refine = true,
            .folder = scratch.path() / "out"};
};

TEST(StartingEyes, BeginWithTheClientsDefaultCameraAndStayWithinReach) {
    // The client's camera starts 5.466 yards behind its pivot and 0.964 above it, and the pivot is 1.9 above the feet.
    const Pose pose{{0}, {-10}};
    EXPECT_LT(glm::length(startingEyes({{}, {20}}, pose).front() - WorldPoint{-5.466, 0, 2.864}), 0.001);
    for (const double reach : {0.1, 7.0, 100.0}) {
        for (const WorldPoint& eye : startingEyes({{}, {reach}}, pose))
            EXPECT_LE(glm::length(eye - WorldPoint{}), reach);
    }
}

TEST_F(EyeSearch, FindsTheEyeOfADegradedScreenshotBehindTheCharacter) {
    takeScreenshot();
    const Result result = run({10, 30, 10}, kUsualReach);
    expectCamera(result, 0.25);
    const auto json = nlohmann::json::parse(test::bytesOf(job.folder / kJsonName));
    EXPECT_EQ(json["best"]["position"][1], result.best->eye->y);
    EXPECT_TRUE(compare::readPicture(job.folder / result.best->image) ==
                plainSeenBy({*result.best->eye, result.best->point.pose, truth.size}).image);
}

TEST_F(EyeSearch, FindsAnEyeOffToTheSideThoughThePatchesRepeat) {
    takeScreenshot();
    expectCamera(run({19, 17, 18}, kUsualReach), 0.25);
}

TEST_F(EyeSearch, AnEyeThatIsNotFoundIsDoubted) {
    job.reference.image = test::noisePicture({64, 36}, 1);
    EXPECT_THAT(run(truth.eye, Yards{3}).doubt, HasSubstr("no position is clearly"));
}

TEST_F(EyeSearch, AFixedEyeIsSuspectedOfParallaxOnlyWhenItIsWrong) {
    takeScreenshot();
    EXPECT_THAT(run({12, 20, 16}, std::nullopt).doubt, HasSubstr("parallax"));
    EXPECT_EQ(run(truth.eye, std::nullopt).doubt, "");
}

TEST_F(EyeSearch, FourLandmarksGiveTheEyeEvenIfOneIsBehindTheGivenPosition) {
    pickLandmarks({{20, 160, 6}, {300, 150, 40}, {250, 20, 200}});
    EXPECT_THROW(run({12, 32, 10}, kUsualReach), InputError);
    pickLandmarks({{60, 40, 25}});
    const Result result = run({12, 32, 10}, kUsualReach);
    expectCamera(result, 0.002);
    EXPECT_EQ(result.fieldsFor(*result.best),
              R"("position": [10, 20, 16], "pose": {"yaw": 90, "pitch": -20, "fov": 54})");
    EXPECT_EQ(result.moveOf(*result.best),
              "The eye is 13.6 yards from the position given: 12.0 behind, 2.0 to the left and 6.0 above.");
}

TEST_F(EyeSearch, LandmarksTellOfParallaxAndOfAnEyeOutOfReach) {
    pickLandmarks({{20, 160, 30}, {300, 150, 40}, {250, 20, 200}, {60, 40, 90}, {160, 90, 60}});
    EXPECT_THAT(run({13, 20, 16}, std::nullopt).doubt, HasSubstr("from about 3.0 yards away"));
    const Result result = run({18, 20, 16}, Yards{5});
    EXPECT_THAT(result.doubt, HasSubstr("8.0 yards from the position given"));
    EXPECT_LE(glm::length(*result.best->eye - job.camera.eye), 5.001);
}

TEST_F(EyeSearch, LandmarksThatAreAllFarOrWrongAreDoubted) {
    pickLandmarks({{20, 160, 900}, {300, 150, 950}, {250, 20, 1000}, {60, 40, 900}});
    EXPECT_THAT(run({12, 22, 16}, kUsualReach).doubt, HasSubstr("the landmarks fix the camera only to"));
    pickLandmarks({{100, 120, 20}, {200, 100, 30}, {160, 30, 25}});
    job.reference.landmarks[0].pixel.y -= 40;
    EXPECT_THAT(run({12, 22, 16}, kUsualReach).doubt, HasSubstr("the landmarks miss"));
}

TEST_F(EyeSearch, NeedsRefining) {
    takeScreenshot();
    job.refine = false;
    EXPECT_THROW(run(truth.eye, kUsualReach), InputError);
}

}  // namespace
}  // namespace skyproof::sweep
