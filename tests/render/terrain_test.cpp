
#include <glm/geometric.hpp>
#include <gmock/gmock.h>

#include "stage.hpp"
#include "support/files.hpp"
#include "world/coordinates.hpp"

namespace skyproof::test {
namespace {

/// Calls `check(x, y, point)` for each pixel that shows a surface, with the place that its depth gives.
template <typename Check>
int forEachSurfacePixel(const Camera& camera, const Capture& capture, const Check& check) {
    int count = 0;
    for (int y = 0; y < camera.size.height; ++y) {
        for (int x = 0; x < camera.size.width; ++x) {
            const double depth = capture.depth.at(x, y);
            if (depth == 0) continue;
            check(x, y, camera.eye + camera.rayThrough({x + 0.5, y + 0.5}) * depth);
            ++count;
        }
    }
    return count;
}

TEST(Terrain, EachPixelLiesOnTheGroundOfTheTileThatItsIdNames) {
    Stage stage;
    stage.showOnly({Layer::Terrain});
    const Camera camera = stage.standAt(3, -4, {30}, {{40}, {-70}, {50}});  // Over the corner of four tiles.
    const Capture capture = stage.renderer.capture(camera, {.depth = true, .objects = true});
    int wrongTiles = 0;
    const int seen = forEachSurfacePixel(camera, capture, [&](int x, int y, const WorldPoint& point) {
        ASSERT_NEAR(point.z, stage.world->groundHeight(stage.scene.map, point).value().value, 0.02);
        wrongTiles += int(capture.objects.at(std::size_t(capture.ids.at(x, y))).tile != world::tileOf(point));
    });
    EXPECT_EQ(seen, camera.size.area()) << "the ground has a crack";
    EXPECT_LE(wrongTiles, 4) << "only a pixel on a border can be in doubt";
}

TEST(Terrain, LevelsOfDetailLeaveNoCrack) {
    Stage stage;
    stage.scene.quality = {.viewDistance = {2000}, .terrainDetailDistance = {60}};
    stage.showOnly({Layer::Terrain});
    Camera camera = stage.standAt(10, 10, {420}, {{30}, {-90}, {70}});
    camera.size = {640, 640};
    const Capture capture = stage.renderer.capture(camera, {.depth = true});
    const auto isNearHole = [&](const WorldPoint& point) {
        const std::array<glm::dvec3, 4> corners{{{3, 3, 0}, {3, -3, 0}, {-3, 3, 0}, {-3, -3, 0}}};
        return std::ranges::any_of(
            corners, [&](const glm::dvec3& to) { return !stage.world->groundHeight(stage.scene.map, point + to); });
    };
    // Wherever the ground stops along a row of pixels, the map must have a hole.
    const int seen = forEachSurfacePixel(camera, capture, [&](int x, int y, const WorldPoint& point) {
        if (x + 1 == camera.size.width || capture.depth.at(x + 1, y) > 0) return;
        EXPECT_TRUE(isNearHole(point)) << x << ", " << y;
    });
    EXPECT_GT(seen, 0.99 * double(camera.size.area()));
    EXPECT_LT(stage.renderer.frame(camera).triangles, 40'000U) << "at full detail it is about 100,000";
}

TEST(Terrain, FogFollowsItsFormula) {
    Stage stage;
    SkyFrame sky;  // The ground gets no light, so all that shows is the fog.
    sky.light = {.fog = {1, 0.5, 0}, .fogStart = {20}, .fogEnd = {120}, .fogExponent = 2};
    stage.renderer.overrideSky(sky);
    stage.showOnly({Layer::Terrain, Layer::Fog});
    const Camera camera = stage.standAt(3, -4, {15}, {{200}, {-20}});
    const Capture capture = stage.renderer.capture(camera, {.depth = true});
    const int seen = forEachSurfacePixel(camera, capture, [&](int x, int y, const WorldPoint& point) {
        const double visible = std::pow(std::clamp((120 - glm::length(point - camera.eye)) / 100, 0.0, 1.0), 2);
        ASSERT_NEAR(capture.image.at(x, y).r, 255 * (1 - visible), 1);
        ASSERT_NEAR(capture.image.at(x, y).g, 127.5 * (1 - visible), 1);
    });
    EXPECT_GT(seen, 5000);
}

TEST(Terrain, TheHorizonBeginsAtTheViewDistanceInTheFogsColour) {
    Stage stage;
    stage.showOnly({Layer::Horizon});
    const Camera camera = stage.standAt(3, -4, {100}, {{0}, {-10}});
    const Capture capture = stage.renderer.capture(camera, {.depth = true});
    const int seen = forEachSurfacePixel(camera, capture, [&](int x, int y, const WorldPoint& point) {
        ASSERT_GT(glm::length(point - camera.eye), stage.scene.quality.viewDistance.value - 0.5);
        ASSERT_NEAR(capture.image.at(x, y).b, 255 * capture.sky.light.fog.b, 1);
    });
    EXPECT_GT(seen, 1000);
}

TEST(Terrain, RealTileHasItsHolesAndItsSea) {
    SKYPROOF_NEEDS_SAMPLES();
    Stage stage({samplesFolder() / "client"});
    stage.showOnly({Layer::Terrain, Layer::Liquids});
    const auto depthUnder = [&](const WorldPoint& eye) {
        stage.renderer.setFocus({eye});
        return stage.renderer.capture({eye, {{0}, {-90}, {10}}, {9, 9}}, {.depth = true}).depth.at(4, 4);
    };
    EXPECT_EQ(depthUnder({1337.6, -5728.6, 160}), 0);
    EXPECT_NEAR(depthUnder({1337.6, -5720.0, 160}), 160 - 136.4127, 0.01);
    EXPECT_NEAR(depthUnder({1083, -5850, 60}), 60, 0.01);
    EXPECT_THAT(stage.renderer.missingAssets(), testing::Contains(testing::EndsWith("Azeroth_43_29.adt")));
}

}  // namespace
}  // namespace skyproof::test
