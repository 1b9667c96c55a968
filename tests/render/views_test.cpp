// One posed frame, drawn through several views; and the contract between the passes and their shaders.
#include <gmock/gmock.h>

#include "passes/pipeline.hpp"
#include "query/state.hpp"
#include "stage.hpp"

namespace skyproof::test {
namespace {

/// Poses the demo world's village once, and draws it through each view.
std::vector<Image> drawViews(Stage& stage, const Camera& camera, std::span<const frame::View> views) {
    gl::GpuPools pools;
    gl::ShaderLibrary shaders;
    passes::Pipeline pipeline(shaders);
    streaming::WorldStream stream(stage.world->state().store, pools, {});
    const SkyFrame sky = stage.world->sky(stage.scene, {}, camera.eye);
    stream.setScene(stage.scene);
    query::Lookup lookup = stream.beginFrame(Pacing::Lockstep);
    stream.replan(lookup, {camera.eye}, sky);
    stream.scheduler().finishRequired();

    const frame::FrameInputs inputs{camera, stage.scene, sky};
    frame::ObjectTable ids(false);
    const frame::PosedScene posed = frame::pose(stream, inputs, views, ids);
    gl::Commands commands;
    commands.beginFrame();
    pipeline.upload(inputs, posed);
    std::vector<Image> pictures;
    for (const frame::View& view : views) {
        gl::Target target(view.size);
        target.begin(false);
        pipeline.draw({commands, target, pools, inputs, view}, frame::cull(posed, inputs, view, ids));
        pictures.push_back(target.readColour().get());
    }
    commands.endFrame();
    return pictures;
}

TEST(Views, AMirroredMatrixGivesTheMirroredPictureAndLeavesTheCamerasAlone) {
    Stage stage;
    stage.showOnly({Layer::Terrain, Layer::Doodads, Layer::Buildings, Layer::Liquids});
    const Camera camera = stage.standAt(0, 0, {40}, {{200}, {-30}});
    const frame::View straight(camera);
    const frame::View mirrored(
        glm::dmat4(-1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1) * glm::dmat4(straight.clipFromRelative),
        camera.size);
    const frame::View behind(frame::View(Camera{camera.eye, {{20}, {-30}}, camera.size}).clipFromRelative, camera.size);
    EXPECT_EQ(mirrored.frontFace, frame::Winding::Clockwise);

    const std::vector pictures = drawViews(stage, camera, std::array{mirrored, behind, straight});
    EXPECT_EQ(pictures[2], stage.renderer.capture(camera).image);
    int unlike = 0;
    for (int y = 0; y < camera.size.height; ++y) {
        for (int x = 0; x < camera.size.width; ++x)
            unlike += int(std::abs(pictures[0].at(x, y).g - pictures[2].at(camera.size.width - 1 - x, y).g) > 8);
    }
    EXPECT_LT(unlike, camera.size.area() / 100) << "only the rasteriser's tie-breaks may differ";
    EXPECT_NE(pictures[1].at(80, 80), Rgb8{}) << "the ground behind the camera is culled for its own view";
}

TEST(Views, AParallelProjectionCullsByItsOwnPlanes) {
    // It looks down on a square of 20 yards, whose centre is 100 yards north of the eye.
    const frame::View view(glm::transpose(glm::dmat4(0, -0.1, 0, 0, 0.1, 0, 0, -10, 0, 0, 0.001, 0.5, 0, 0, 0, 1)),
                           {64, 64});
    EXPECT_EQ(view.frontFace, frame::Winding::CounterClockwise);
    EXPECT_TRUE(view.sees(frame::EyeSphere{{111, 0, -300}, 1.5F}));
    EXPECT_FALSE(view.sees(frame::EyeSphere{{112, 0, -300}, 1.5F}));
    EXPECT_TRUE(view.sees(frame::EyeBox{{80, 9, 0}, {91, 20, 1}}));
    EXPECT_FALSE(view.sees(frame::EyeBox{{-5, -5, -5}, {5, 5, 5}}));
}

TEST(Uniforms, AMisspeltOneIsAnErrorAndAnUnusedOneIsNot) {
    const Device device;
    const gl::Program program(
        {"a.vert", "#version 330 core\nuniform float scale, unused;\nvoid main() { gl_Position = vec4(scale); }"},
        {"a.frag", "#version 330 core\nvoid main() {}"});
    EXPECT_GE(program.locationOf("scale"), 0);
    EXPECT_NO_THROW(program.locationOf("unused"));
    EXPECT_THAT(
        [&] { program.locationOf("scal"); },
        testing::ThrowsMessage<InputError>(testing::HasSubstr("a.vert and a.frag declare no uniform named scal")));
}

template <typename Block>
void expectDriversOffsets(const gl::Program& program, const std::string& blockName) {
    Block block{};
    std::istringstream names{std::string(Members<Block>::kNames)};
    const auto check = [&](const auto& member) {
        std::string name;
        std::getline(names >> std::ws, name, ',');
        if (name.starts_with("padding")) return;
        const std::string qualified = blockName + "." + name;
        const char* text = qualified.c_str();
        GLuint index = GL_INVALID_INDEX;
        GLint offset = -1;
        glGetUniformIndices(program.name(), 1, &text, &index);
        glGetActiveUniformsiv(program.name(), 1, &index, GL_UNIFORM_OFFSET, &offset);
        EXPECT_EQ(offset, reinterpret_cast<const char*>(&member) - reinterpret_cast<const char*>(&block)) << qualified;
    };
    std::apply([&](const auto&... members) { (check(members), ...); }, Members<Block>::of(block));
}

TEST(Uniforms, EachBlocksMembersLieWhereTheDriverPutsThem) {
    const Device device;
    gl::ShaderLibrary shaders;
    const gl::Program program(shaders, "dome", "sky/dome.vert", "sky/dome.frag");
    expectDriversOffsets<passes::CameraBlock>(program, "Camera");
    expectDriversOffsets<passes::LightBlock>(program, "Light");
    expectDriversOffsets<passes::SkyBlock>(program, "Sky");
}

}  // namespace
}  // namespace skyproof::test
