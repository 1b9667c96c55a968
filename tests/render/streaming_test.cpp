#include <random>

#include <gmock/gmock.h>

#include <skyproof/error.hpp>

#include "gl/target.hpp"
#include "stage.hpp"
#include "support/files.hpp"
#include "world/map_files.hpp"

namespace skyproof::test {
namespace {

Camera overTheMiddle(Stage& stage) {
    return stage.standAt(3, -4, {40}, {{200}, {-15}});
}

TEST(Streaming, BudgetPacingAndCachesLeaveNoTraceInThePicture) {
    Stage stage;
    const Camera camera = overTheMiddle(stage);
    const Image expected = stage.renderer.capture(camera).image;
    for (const Pacing pacing : {Pacing::Lockstep, Pacing::Realtime}) {
        // An odd size, so that slices end within layers and within vertices.
        const std::size_t budget = pacing == Pacing::Lockstep ? 1'234'567 : 7'654'321;
        pacing == Pacing::Lockstep ? stage.renderer.dropCaches() : stage.renderer.unload();
        stage.renderer.setBudget({budget}, pacing);
        const std::vector<FrameStats> frames = stage.stream(camera);
        EXPECT_GT(frames.front().missingTiles, 0);
        EXPECT_EQ(frames.back().missingTiles, 0);
        EXPECT_THAT(frames, testing::Each(testing::Field(&FrameStats::uploadBytes, testing::Le(budget))));
        EXPECT_TRUE(stage.renderer.lastPicture() == expected);
        EXPECT_EQ(stage.renderer.frame(camera).uploadBytes, 0U);
    }
}

TEST(Streaming, AStormOfTeleportsEndsInTheSamePixelsAsGoingStraightThere) {
    Stage stage({demo::cachedWorld()}, {.workers = 3});
    const Capture straight = stage.renderer.capture(overTheMiddle(stage), {.objects = true});
    const std::size_t gpuBytes = stage.renderer.metrics().gpuBytes;

    std::mt19937 random(7);
    const auto between = [&](int least, int most) { return least + int(random() % unsigned(most - least + 1)); };
    for (int hop = 0; hop < 24; ++hop) {
        Scene scene = stage.scene;
        if (hop % 6 == 5) scene.map = stage.world->findMap("1");
        const WorldPoint eye{double(between(-1500, 1500)), double(between(-1500, 1500)), 200};
        stage.renderer.setScene(scene);
        stage.renderer.setFocus({eye, {between(-99, 99), between(-99, 99), 0}});
        stage.renderer.setBudget({std::size_t(between(100'000, 9'000'000))},
                                 hop % 3 == 0 ? Pacing::Realtime : Pacing::Lockstep);
        for (int frames = between(1, 3); frames > 0; --frames) stage.renderer.frame({eye, {}, {16, 9}});
    }

    stage.renderer.setScene(stage.scene);
    const Capture after = stage.renderer.capture(overTheMiddle(stage), {.objects = true});
    EXPECT_TRUE(after.image == straight.image);
    EXPECT_TRUE(after.ids == straight.ids);
    EXPECT_EQ(stage.renderer.metrics().gpuBytes, gpuBytes);
    EXPECT_LE(stage.renderer.metrics().cacheBytes, stage.renderer.metrics().cacheCapacityBytes);
}

TEST(Streaming, AFocusThatWaversLoadsNothingTwice) {
    Stage stage;
    const Camera camera = overTheMiddle(stage);
    const auto uploadsAt = [&](double x) {
        stage.renderer.setFocus({{x, 0, 0}});
        std::size_t bytes = 0;
        for (const FrameStats& frame : stage.stream({camera.eye, {}, {16, 9}})) bytes += frame.uploadBytes;
        return bytes;
    };
    stage.renderer.setBudget({std::size_t{64} << 20});
    uploadsAt(100);
    EXPECT_GT(uploadsAt(170), 0U) << "the next row of tiles is within 400 yards of here";
    EXPECT_EQ(uploadsAt(100), 0U);
    EXPECT_EQ(uploadsAt(170), 0U);
}

TEST(Streaming, ShutdownInMidLoadLeavesNoGlObject) {
    const Device device;
    const auto world = std::make_shared<World>(std::vector{demo::cachedWorld()});
    {
        Renderer renderer(world, {.workers = 4});
        renderer.setScene({world->findMap("0")});
        renderer.setBudget({std::size_t{1} << 20});
        for (int i = 0; i < 3; ++i) renderer.frame({{0, 0, 200}, {}, {16, 9}});
        ASSERT_GT(renderer.metrics().pendingUploads, 0);
        ASSERT_GT(renderer.metrics().glObjects, 10);
    }
    EXPECT_EQ(gl::Handle::alive(), 0);
    for (GLuint name = 1; name < 2000; ++name) {
        ASSERT_FALSE(glIsBuffer(name) || glIsTexture(name) || glIsSampler(name) || glIsVertexArray(name) ||
                     glIsFramebuffer(name) || glIsProgram(name) || glIsShader(name) || glIsQuery(name))
            << name;
    }
}

TEST(Streaming, ADamagedTileIsNamedAndSparesOtherPlaces) {
    const ScratchFolder overlay;
    const assets::AssetName tile = world::adtName(World({demo::cachedWorld()}).findMap("0"), {32, 32});
    overlay.put(tile.spelling(), "REVM");
    Stage stage({demo::cachedWorld(), overlay.path()});
    EXPECT_THAT([&] { stage.renderer.settle({}); },
                testing::ThrowsMessage<DataError>(testing::HasSubstr(tile.spelling())));

    const Camera elsewhere = stage.standAt(900, 900, {40}, {{0}, {-60}});
    EXPECT_GT(stage.renderer.capture(elsewhere, {.depth = true}).depth.at(80, 45), 0);
}

TEST(Streaming, QueriesUseTheTilesThatHaveStreamedIn) {
    const ScratchFolder overlay;
    const assets::AssetName tile = world::adtName(World({demo::cachedWorld()}).findMap("0"), {32, 32});
    overlay.put(tile.spelling(), World({demo::cachedWorld()}).files().read(tile)->bytes);
    Stage stage({demo::cachedWorld(), overlay.path()});
    stage.renderer.settle({{100, 100, 200}});

    overlay.put(tile.spelling(), "REVM");  // Reading it again would now throw.
    EXPECT_EQ(stage.world->groundHeightIn(stage.scene, {-100, -100}),
              World({demo::cachedWorld()}).groundHeight(stage.scene.map, {-100, -100}));
}

TEST(Facade, AFrameIsCopiedToTheCallersFramebuffer) {
    Stage stage;
    stage.renderer.warmUp({16, 9});
    const Camera camera = overTheMiddle(stage);
    stage.renderer.settle(camera);

    const gl::Texture texture(GL_RGBA8, camera.size);
    const gl::Handle framebuffer(gl::Kind::Framebuffer);
    glNamedFramebufferTexture(framebuffer.name(), GL_COLOR_ATTACHMENT0, texture.name(), 0);
    const FrameStats stats = stage.renderer.frame(camera, FramebufferName{framebuffer.name()});

    Image bottomRowFirst(camera.size);
    glGetTextureImage(texture.name(), 0, GL_RGB, GL_UNSIGNED_BYTE, GLsizei(3 * camera.size.area()),
                      bottomRowFirst.pixels.data());
    const Image expected = stage.renderer.lastPicture();
    for (int y = 0; y < camera.size.height; ++y) {
        ASSERT_TRUE(bottomRowFirst.at(y, camera.size.height - 1 - y) == expected.at(y, y));
    }
    GLfloat clearDepth = 0;
    glGetFloatv(GL_DEPTH_CLEAR_VALUE, &clearDepth);
    EXPECT_EQ(clearDepth, 1) << "the caller's own clears would hide everything";
    Milliseconds covered{};
    for (const Section& section : stats.sections) covered += section.duration;
    EXPECT_NEAR(covered.count(), (stats.sections.back().start + stats.sections.back().duration).count(), 1e-6);
}

TEST(Facade, ACaptureThatIsStillArrivingSurvivesTheNextOne) {
    Stage stage;
    const Camera camera = overTheMiddle(stage);
    const Capture expected = stage.renderer.capture(camera, {.depth = true, .objects = true});
    std::future<Capture> arriving = stage.renderer.startCapture(camera, {.depth = true, .objects = true});
    stage.renderer.capture({camera.eye, {.yaw = {20}}, camera.size}, {.objects = true});
    const Capture late = arriving.get();
    EXPECT_TRUE(late.image == expected.image && late.depth == expected.depth && late.ids == expected.ids);
}

TEST(Facade, AWrongShaderIsNamed) {
    const ScratchFolder shaders;
    std::filesystem::copy(sourceFolder() / "shaders", shaders.path(), std::filesystem::copy_options::recursive);
    shaders.put("horizon.frag", "void main() { nonsense; }");
    EXPECT_THAT([&] { Stage({demo::cachedWorld()}, {.shaderFolder = shaders.path()}); },
                testing::ThrowsMessage<InputError>(
                    testing::AllOf(testing::HasSubstr("horizon.frag"), testing::HasSubstr("nonsense"))));
}

TEST(Device, GpuNeverFallsBackToSoftware) {
    const std::vector<DeviceInfo> devices = listDevices();
    if (std::ranges::any_of(devices, [](const DeviceInfo& info) { return !info.software && info.problem.empty(); })) {
        EXPECT_FALSE(Device(DeviceKind::Gpu).info().software);
    } else {
        EXPECT_THROW(Device{DeviceKind::Gpu}, MachineError);
    }
    EXPECT_TRUE(Device(DeviceKind::Software).info().software);
    EXPECT_THROW(Device{int(devices.size())}, MachineError);
}

}  // namespace
}  // namespace skyproof::test
