#include <algorithm>
#include <set>
#include <string>

#include <gmock/gmock.h>

#include "stage.hpp"

namespace skyproof::test {
namespace {

constexpr LayerSet kSkyLayers{Layer::Dome,   Layer::Stars, Layer::Sun,    Layer::Moons,
                              Layer::Clouds, Layer::Flare, Layer::Weather};

class Sky : public testing::Test, protected Stage {
protected:
    Sky() { showOnly(kSkyLayers); }

    /// Sets the time and the weather, and faces the sun by day or the White Lady by night.
    Camera faceTheLight(double day, double hour, Degrees fov, const Weather& weather = {.cloud = 0}) {
        const Environment environment{.gameTime = {1440 * day + 60 * hour}, .weather = weather};
        renderer.setEnvironment(environment);
        const WorldPoint eye{0, 0, 900};
        return {eye, Pose::facing(world->sky(scene, environment, eye).light.towardLight, fov), {120, 120}};
    }

    std::set<std::string> namesShown(const Camera& camera) {
        const Capture capture = renderer.capture(camera, {.objects = true});
        std::set<std::string> names;
        for (const ObjectId id : capture.ids.pixels) names.insert(capture.objects.at(std::size_t(id)).asset.name);
        return names;
    }
};

TEST_F(Sky, ChangingTheTimeUploadsNoGeometry) {
    showOnly({Layer::Dome, Layer::Stars, Layer::Sun, Layer::Moons, Layer::Clouds, Layer::Fog, Layer::Terrain});
    const Camera camera = standAt(0, 0, {20}, {});
    renderer.settle(camera);
    renderer.frame(camera);
    const Metrics before = renderer.metrics();
    Image last = renderer.lastPicture();
    for (const double hour : {0, 6, 9, 18, 21}) {
        renderer.setEnvironment({.gameTime = {60 * hour}});
        EXPECT_EQ(renderer.frame(camera).uploadBytes, 0);
        EXPECT_NE(std::exchange(last, renderer.lastPicture()).pixels, renderer.lastPicture().pixels);
    }
    EXPECT_EQ(renderer.metrics().gpuBytes, before.gpuBytes);
    EXPECT_EQ(renderer.metrics().glObjects, before.glObjects);
}

TEST_F(Sky, EachPartCanBeTracedAndHidden) {
    using testing::UnorderedElementsAre;
    EXPECT_THAT(namesShown(faceTheLight(15, 23, {30})),
                UnorderedElementsAre("dome", "stars", "White Lady", "Blue Child"));
    EXPECT_THAT(namesShown(faceTheLight(15, 9, {60})), UnorderedElementsAre("dome", "sun", "lens flare"));
    const Weather blizzard{.cloud = 1, .precipitation = 1, .kind = Precipitation::Snow};
    EXPECT_THAT(namesShown(faceTheLight(15, 9, {60}, blizzard)), testing::IsSupersetOf({"clouds", "snow"}));
    showOnly({});
    for (const double hour : {9, 23}) {
        EXPECT_THAT(namesShown(faceTheLight(15, hour, {60}, blizzard)), UnorderedElementsAre("background"));
    }
}

TEST_F(Sky, NoStarShowsThroughANewMoon) {
    // The disc is 2.86 degrees wide, so it fills the picture.
    for (int minute = 0; minute < 60; minute += 5) {
        const Camera camera = faceTheLight(30, minute / 60.0, {1.9});
        showOnly({Layer::Dome, Layer::Stars, Layer::Moons});
        const Image withStars = renderer.capture(camera).image;
        showOnly({Layer::Dome, Layer::Moons});
        EXPECT_EQ(withStars.pixels, renderer.capture(camera).image.pixels);
    }
}

TEST_F(Sky, CloudHidesTheFlare) {
    const auto flare = [&](float cloud) {
        return shareOf(renderer.capture(faceTheLight(0, 10, {60}, {.cloud = cloud}), {.objects = true}), Layer::Flare);
    };
    EXPECT_GT(flare(0), 0.1);
    EXPECT_LT(flare(1), 0.01);
}

TEST_F(Sky, TerrainHidesTheFlare) {
    Camera camera = faceTheLight(0, 6.2, {60});  // The sun is behind the eastern mountains.
    camera.eye = standAt(0, -900, {2}, {}).eye;
    ASSERT_FALSE(
        world->castRay({scene.map, scene.quality, LayerSet{Layer::Terrain}.others()}, camera.eye, camera.pose.forward())
            .empty());
    showOnly({Layer::Sun, Layer::Flare});
    EXPECT_GT(shareOf(renderer.capture(camera, {.objects = true}), Layer::Flare), 0);
    showOnly({Layer::Sun, Layer::Flare, Layer::Terrain});
    EXPECT_EQ(shareOf(renderer.capture(camera, {.objects = true}), Layer::Flare), 0);
}

TEST_F(Sky, SmoothingEasesFramesSkipsSmallWritesAndLeavesCapturesAlone) {
    const Camera camera = faceTheLight(0, 10, {60}, {.fog = 1});
    const Image foggy = renderer.capture(camera).image;
    renderer.setSkySmoothing(SkySmoothing{.frameTime = Milliseconds{100}});
    faceTheLight(0, 10, {60});
    renderer.frame(camera);
    faceTheLight(0, 10, {60}, {.fog = 1});
    renderer.frame(camera);
    EXPECT_NE(renderer.lastPicture().pixels, foggy.pixels);
    EXPECT_EQ(renderer.capture(camera).image.pixels, foggy.pixels);

    const Metrics before = renderer.metrics();
    for (int frame = 0; frame < 5; ++frame) renderer.frame(camera);
    EXPECT_GT(renderer.metrics().lightWritesSkipped, before.lightWritesSkipped);
    renderer.setSkySmoothing({});
    const std::size_t writes = renderer.metrics().lightWrites;
    renderer.frame(camera);
    EXPECT_EQ(renderer.metrics().lightWrites, writes + 1);
}

}  // namespace
}  // namespace skyproof::test
