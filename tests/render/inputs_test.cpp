// What a renderer tells of the inputs of its pictures.
#include <gmock/gmock.h>

#include "stage.hpp"
#include "support/files.hpp"

namespace skyproof {
namespace {

using test::Stage;

TEST(Inputs, EveryShaderFileIsPartOfSomeProgram) {
    const std::filesystem::path folder = test::sourceFolder() / "shaders";
    std::set<std::string> files;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
        if (entry.is_regular_file()) files.insert(entry.path().lexically_relative(folder));
    }
    Stage stage;
    for (const Look& look : {Look::client(), Look::enhanced()})
        stage.renderer.setScene({.map = stage.scene.map, .look = look});
    std::set<std::string> described;
    for (const ShaderFile& shader : stage.renderer.shaders()) described.insert(shader.name);
    EXPECT_EQ(described, files);
}

TEST(Inputs, TheBedOfTheSeaShowsThroughIt) {
    Stage stage;
    stage.showOnly({Layer::Terrain, Layer::Liquids});
    const Capture capture =
        stage.renderer.capture(stage.standAt(42, 276, Yards{30}, {.pitch = {-90}}), {.objects = true});
    const auto objectIn = [&](const Raster<ObjectId>& ids) { return capture.objects.at(std::size_t(ids.at(80, 45))); };
    EXPECT_EQ(objectIn(capture.ids).program, "water");
    EXPECT_EQ(objectIn(capture.solidIds).program, "terrain");
}

TEST(Inputs, TheTestCardRepeatsAndLeavesThePictureAlone) {
    Stage stage;
    const Camera camera = stage.standAt(0, 0, Yards{30}, {});
    const Image before = stage.renderer.capture(camera).image;
    const Fingerprint first = stage.device.fingerprint();
    EXPECT_TRUE(stage.renderer.capture(camera).image.pixels == before.pixels);
    EXPECT_EQ(stage.device.fingerprint(), first);
}

}  // namespace
}  // namespace skyproof
