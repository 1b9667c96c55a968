// A host that draws into the renderer's frames.
#include <gmock/gmock.h>

#include "gl/api.hpp"
#include "stage.hpp"

namespace skyproof::test {
namespace {

/// Paints the whole target at one depth, and leaves the context in disorder.
void coverWithMagenta(float depth) {
    glClearBufferfv(GL_COLOR, 0, std::array{1.F, 0.F, 1.F, 1.F}.data());
    glClearBufferfv(GL_DEPTH, 0, &depth);
    glEnable(GL_SCISSOR_TEST);
    glViewport(0, 0, 1, 1);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    for (GLuint block = 0; block < 8; ++block) glBindBufferBase(GL_UNIFORM_BUFFER, block, 0);
}

TEST(Host, ItsMatricesAgreeWithTheCameraAndTheDepthTexture) {
    Stage stage;
    stage.showOnly({Layer::Terrain});
    const Camera camera = stage.standAt(260, 260, {30}, {{70}, {-50}});
    const Capture capture = stage.renderer.capture(camera, {.depth = true});
    stage.renderer.setFrameSync(FrameSync::Flush);
    stage.renderer.frame(camera);
    std::vector<float> depths(camera.size.area());
    glGetTextureImage(GLuint(stage.renderer.lastDepth()), 0, GL_DEPTH_COMPONENT, GL_FLOAT, GLsizei(4 * depths.size()),
                      depths.data());

    const WorldPoint point = camera.pointAt({40.5, 67.5}, capture.depth.at(40, 67));
    const glm::vec4 clip =
        Renderer::matricesOf(camera).clipFromModel(glm::dmat4(1)) * glm::vec4(point.x, point.y, point.z, 1);
    EXPECT_NEAR(clip.x / clip.w, 40.5 / 80 - 1, 1e-4);
    EXPECT_NEAR(clip.y / clip.w, 1 - 67.5 / 45, 1e-4);
    EXPECT_NEAR(clip.z / clip.w, depths[(89 - 67) * 160 + 40], 1e-6);
}

TEST(Host, ItsPassComesAfterTheGroundAndBeforeTheWater) {
    Stage stage;
    stage.showOnly({Layer::Terrain, Layer::Liquids});
    const Camera camera = stage.standAt(0, 0, {150}, {{200}, {-60}});
    const Capture plain = stage.renderer.capture(camera, {.objects = true});
    ASSERT_GT(shareOf(plain, Layer::Liquids), 0.02);

    stage.renderer.setHostPass([](const HostFrame& /*frame*/) { coverWithMagenta(0); });
    const Image covered = stage.renderer.capture(camera).image;
    std::map<Layer, std::pair<int, int>> magentaOfAll;
    for (std::size_t i = 0; i < covered.pixels.size(); ++i) {
        auto& [magenta, all] = magentaOfAll[plain.objects[std::size_t(plain.ids.pixels[i])].layer];
        magenta += int(covered.pixels[i] == Rgb8{255, 0, 255});
        ++all;
    }
    EXPECT_EQ(magentaOfAll[Layer::Liquids].first, 0);
    EXPECT_GT(magentaOfAll[Layer::Terrain].first, magentaOfAll[Layer::Terrain].second / 2);

    stage.renderer.setHostPass({});
    EXPECT_EQ(stage.renderer.capture(camera).image, plain.image);
}

TEST(Host, GetsTheLightInPhysicalUnits) {
    const World world({demo::cachedWorld()});
    const auto skyAt = [&](double hour, LightModel model, std::optional<bool> stars = {}) {
        return world.sky(
            {world.findMap("0")},
            {.gameTime = {15 * 1440 + hour * 60},
             .lighting = {model},
             .weather = {.cloud = 0.5F},
             .sky = {.model = model == LightModel::Dbc ? SkyModel::Client : SkyModel::Arc, .stars = stars}},
            {0, 0, 500});
    };
    const Photometry noon = skyAt(12, LightModel::Physical).photometry,
                     midnight = skyAt(0, LightModel::Physical).photometry;
    EXPECT_THAT(noon, testing::FieldsAre(testing::DoubleNear(92000 * (1 - 0.72 / 2), 1), 5800, testing::_, 4200, 15.1,
                                         true, false));
    EXPECT_NEAR(midnight.moonLux, 2.4 * (1 - 0.55 / 2), 1e-3);
    EXPECT_TRUE(midnight.moonCastsShadows && !midnight.sunCastsShadows);
    // The client's sun is still up at 20:00.
    EXPECT_TRUE(skyAt(20, LightModel::Dbc).photometry.sunCastsShadows);
    EXPECT_FALSE(skyAt(20, LightModel::Physical).photometry.sunCastsShadows);

    EXPECT_GT(skyAt(0, LightModel::Physical).stars.intensity, 0);
    EXPECT_EQ(skyAt(0, LightModel::Physical, false).stars.intensity, 0);
}

}  // namespace
}  // namespace skyproof::test
