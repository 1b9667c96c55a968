// `skyproof devices`, on Mesa's software device. Mesa lets it take another renderer's name.
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "support/process.hpp"

namespace skyproof::test {
namespace {

using nlohmann::json;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using Words = std::vector<std::string>;

/// Runs it in an empty folder, where it can find no golden.
Finished devices(int exit, Words arguments, const Words& environment = {}) {
    const ScratchFolder empty;
    arguments.insert(arguments.begin(), {SKYPROOF_PROGRAM, "devices"});
    Finished finished = Process(arguments, environment, empty.path()).finish();
    EXPECT_EQ(finished.exitCode, exit) << finished.out << finished.err;
    return finished;
}

/// Mesa lists its software device last.
json softwareDeviceNamed(const std::string& name) {
    return json::parse(devices(0, {"--json"}, {"force_gl_renderer=" + name}).out).back();
}

TEST(Devices, TheRenderersNameDecidesWhatIsBehindEglsSoftwareDevice) {
    const json gpu = softwareDeviceNamed("D3D12 (NVIDIA GeForce RTX 3080)");
    EXPECT_EQ(gpu.at("software"), false);
    EXPECT_EQ(gpu.at("class"), "d3d12");
    EXPECT_EQ(softwareDeviceNamed("D3D12 (Microsoft Basic Render Driver)").at("software"), true);
}

TEST(DevicesTest, AGpuBehindTheSoftwareDeviceIsChosenTimedAndFit) {
    const json result =
        json::parse(devices(0, {"--test", "--device", "gpu", "--json"}, {"force_gl_renderer=virgl (NV162)"}).out);
    EXPECT_EQ(result.at("fit"), true);
    EXPECT_EQ(result.at("advice"), json::array());
    ASSERT_EQ(result.at("checkpoints").size(), 4);
    for (const json& checkpoint : result.at("checkpoints")) EXPECT_GT(checkpoint.at("gpuMs"), 0);
}

TEST(DevicesTest, FallingBackToSoftwareIsFitButGetsAdvice) {
    // With Mesa alone, under this name, even a machine with a GPU seems to have none.
    const std::string out = devices(0, {"--test"},
                                    {"force_gl_renderer=llvmpipe",
                                     "__EGL_VENDOR_LIBRARY_FILENAMES=/usr/share/glvnd/egl_vendor.d/50_mesa.json"})
                                .out;
    EXPECT_THAT(out, HasSubstr("\nfit: this machine draws the demo correctly, in software"));
    EXPECT_THAT(out, HasSubstr("\nadvice: "));
}

TEST(DevicesTest, WrongPicturesAreNotFit) {
    const ScratchFolder shaders;
    std::filesystem::copy(sourceFolder() / "shaders", shaders.path(), std::filesystem::copy_options::recursive);
    const auto problemsWith = [&](const std::string& colour) {
        std::string output = textOf(sourceFolder() / "shaders/common/output.glsl");
        const std::string_view right = "outColour = colour";
        shaders.put("common/output.glsl", output.replace(output.find(right), right.size(), "outColour = " + colour));
        const json result =
            json::parse(devices(1, {"--test", "--device", "software", "--shaders", shaders.path(), "--json"}).out);
        EXPECT_EQ(result.at("fit"), false);
        EXPECT_EQ(result.at("advice").size(), 1);
        return result.at("problems").get<Words>();
    };
    EXPECT_THAT(problemsWith("colour.bgra"),
                ElementsAre("the picture is too far from its golden: dawn, noon, dusk, night"));
    EXPECT_THAT(problemsWith("vec4(0.0)"), ElementsAre("the driver drew nothing: dawn, noon, dusk, night"));
}

TEST(DevicesTest, WithNoDriverItSaysWhatToFixAndExits3) {
    const json result = json::parse(
        devices(3, {"--test", "--device", "gpu", "--json"}, {"__EGL_VENDOR_LIBRARY_FILENAMES=absent.json"}).out);
    EXPECT_EQ(result.at("fit"), false);
    EXPECT_THAT(result.at("problems").get<Words>(), ElementsAre(HasSubstr("EGL lists no device")));
    EXPECT_THAT(result.at("advice").get<Words>(), Contains(HasSubstr("absent.json")));
    EXPECT_THAT(devices(3, {"--test", "--device", "999"}).out, HasSubstr("the number of a usable device"));
}

TEST(Devices, ChoosingOneWithoutATestIsRefused) {
    EXPECT_THAT(devices(2, {"--device", "gpu"}).err, HasSubstr("--device needs --test"));
}

}  // namespace
}  // namespace skyproof::test
