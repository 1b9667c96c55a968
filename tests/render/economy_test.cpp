// What the renderer leaves undone to save time, none of which may change a picture.
#include <gtest/gtest.h>

#include "frame/occlusion.hpp"
#include "test_scene.hpp"

namespace skyproof::test {

namespace {

TEST(Occlusion, ABoxIsHiddenOnlyIfAllOfItLiesBehindWhatIsDrawn) {
    const frame::View view(Camera{.size = {64, 64}});
    std::vector<float> depths(view.size.area(), frame::View::kNearYards / 10);  // A wall 10 yards ahead,
    depths[48 * 64 + 16] = 0;                                                   // with a pinhole up and to the left.
    const frame::OcclusionMap drawn(view, depths);
    EXPECT_TRUE(drawn.hides({{11, -1, -1}, {12, 1, 1}}));
    EXPECT_FALSE(drawn.hides({{9.9, -1, -1}, {12, 1, 1}}));
    EXPECT_FALSE(drawn.hides({{20, 5, 5}, {21, 7, 7}}));
    EXPECT_TRUE(drawn.hides({{20, 5, -7}, {21, 7, -5}}));
    EXPECT_FALSE(drawn.hides({{-5, -1, -1}, {12, 1, 1}}));
    EXPECT_FALSE(frame::OcclusionMap().hides({{11, -1, -1}, {12, 1, 1}}));
}

TEST(Occlusion, WhatAWallHidesIsNotDrawnAndWhatPeepsOutIs) {
    TestScene scene;
    const auto card = [&](float halfSide, const Colour& colour) {
        return scene.model({.parts = {{.mesh = TestScene::card({}, halfSide),
                                       .skins = {{scene.swatch({colour, 1})}},
                                       .flags = demo::Part::kUnlit}}});
    };
    const std::string wall = card(2, {1, 0, 0}), far = card(3, {0, 1, 0});
    const std::string ball = scene.model(
        {.parts = {{.mesh = demo::Mesh().ball({}, glm::vec3(3), 50), .skins = {{scene.swatch(glm::vec4(1))}}}}});
    scene.open({Layer::Entities});
    std::vector<Entity> entities(200, {ball, {100, 0, 0}});  // Enough triangles to be worth culling.
    entities.insert(entities.end(), {{wall, {10, 0, 0}}, {far, {100, 20, 0}}});
    scene.expectColour(scene.draw(entities), {100, 22, 0}, {0, 1, 0});
    EXPECT_EQ(scene.stage->stream(scene.camera).back().triangles == 4, scene.stage->device.info().software);
}

TEST(OnDemand, ACaptureUploadsLessAndDrawsTheSame) {
    const auto measure = [](bool onDemand) {
        Stage stage({demo::cachedWorld()}, {.capturesUploadOnDemand = onDemand});
        Camera camera = stage.standAt(62, 32, {5}, {{32}, {-4}, {50}});
        std::vector<Image> pictures{stage.renderer.capture(camera).image};
        const std::size_t bytes = stage.renderer.metrics().gpuBytes;
        camera.pose.yaw = {212};
        pictures.push_back(stage.renderer.capture(camera).image);
        camera.pose.yaw = {302};
        stage.renderer.frame(camera);
        pictures.push_back(stage.renderer.lastPicture());
        return std::tuple(pictures, stage.renderer.missingAssets(), bytes);
    };
    const auto [allPictures, allMissing, allBytes] = measure(false);
    const auto [pictures, missing, bytes] = measure(true);
    EXPECT_TRUE(pictures == allPictures);
    EXPECT_EQ(missing, allMissing);
    EXPECT_LT(bytes, allBytes * 3 / 4);
}

TEST(Pools, NoFrameGrowsThemOnceTheyAreReserved) {
    Stage stage;
    const Camera camera = stage.standAt(62, 32, {5}, {});
    stage.renderer.warmUp(camera.size);
    stage.renderer.reservePools(camera);
    stage.renderer.dropCaches();
    EXPECT_EQ(stage.renderer.metrics().gpuBytes, 0U);
    for (const FrameStats& frame : stage.stream(camera)) EXPECT_EQ(frame.poolTime, Milliseconds{});
}

TEST(Pools, ADxtTextureIsTheSameHoweverItsUploadIsSliced) {
    TestScene scene;
    const auto noise = [] {
        return demo::painted({512, 512}, [](glm::vec2 uv) { return glm::vec4(glm::fract(37.F * uv), uv.y, 1); });
    };
    const std::string card =
        scene.model({.parts = {{.mesh = TestScene::card({}, 5),
                                .skins = {{scene.files.addTexture("Noise", noise, demo::Encoding::Dxt5)}}}}});
    scene.camera.size = {640, 640};
    scene.open({Layer::Entities});
    const Capture whole = scene.draw({{card, {10, 0, 0}}});
    Renderer& renderer = scene.stage->renderer;
    renderer.dropCaches();
    renderer.setBudget({.uploadBytesPerFrame = Budget::kLeastUploadBytes + 3 * 2048}, Pacing::Lockstep);
    scene.stage->stream(scene.camera);
    EXPECT_TRUE(renderer.lastPicture() == whole.image);
}

}  // namespace

}  // namespace skyproof::test
