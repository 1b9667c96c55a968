#include "fitness/gpu_advice.hpp"

#include <gmock/gmock.h>

#include "support/files.hpp"

namespace skyproof::fitness {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::vector<std::string> adviceOnMachineWith(const std::vector<std::string>& files) {
    const test::ScratchFolder root;
    for (const std::string& file : files) root.put(file, "");
    GpuSigns signs = findGpuSigns(root.path());
    signs.nvidiaCapabilities = signs.vendorFiles = std::nullopt;  // They are this process's own.
    return adviceOnMissingGpu(signs);
}

TEST(GpuAdvice, FollowsFromTheDeviceAndDriverFiles) {
    const std::string mesa = "usr/share/glvnd/egl_vendor.d/50_mesa.json";
    EXPECT_THAT(adviceOnMachineWith({mesa, "dev/dri/card0"}), ElementsAre(HasSubstr("--gpus all")));
    EXPECT_THAT(adviceOnMachineWith({mesa, "dev/dri/renderD128"}), ElementsAre(HasSubstr("renderD128. Install")));
    EXPECT_THAT(adviceOnMachineWith({mesa, "dev/dxg"}), ElementsAre(HasSubstr("GALLIUM_DRIVER=d3d12")));
    EXPECT_THAT(adviceOnMachineWith({mesa, "dev/nvidiactl", "dev/dri/renderD128"}),
                ElementsAre(HasSubstr("10_nvidia.json")));
    EXPECT_THAT(adviceOnMachineWith({"dev/nvidiactl", "etc/glvnd/egl_vendor.d/10_nvidia.json"}),
                ElementsAre(HasSubstr("nvidia-smi")));
}

TEST(GpuAdvice, AsksForBothCapabilitiesThatNvidiasEglNeeds) {
    const auto adviceFor = [](const char* capabilities) {
        return adviceOnMissingGpu({.nvidiaDevice = true, .nvidiaVendorFile = true, .nvidiaCapabilities = capabilities});
    };
    for (const char* lacking : {"compute,utility", "graphics,utility", ""}) {
        EXPECT_THAT(adviceFor(lacking), ElementsAre(HasSubstr("Start the container with graphics,compute"))) << lacking;
    }
    for (const char* enough : {"all", "utility,compute,graphics"}) {
        EXPECT_THAT(adviceFor(enough), ElementsAre(HasSubstr("nvidia-smi"))) << enough;
    }
}

TEST(GpuAdvice, NamesAForbiddenRenderNodeAndAVariableThatHidesDrivers) {
    EXPECT_THAT(adviceOnMissingGpu({.forbiddenRenderNodes = {"/dev/dri/renderD129"}, .vendorFiles = "mesa.json"}),
                ElementsAre(HasSubstr("may not open /dev/dri/renderD129"), HasSubstr("but \"mesa.json\"")));
}

}  // namespace
}  // namespace skyproof::fitness
