#include <gtest/gtest.h>

#include "gl/api.hpp"

namespace skyproof {
namespace {

TEST(RendererName, OfASoftwareDeviceIsKnownUnderAnyLayerAndInAnyCase) {
    for (const char* name : {
             "llvmpipe (LLVM 15.0.6, 256 bits)",
             "softpipe",
             "Gallium 0.4 on llvmpipe (LLVM 3.8, 256 bits)",
             "zink (llvmpipe (LLVM 15.0.6, 256 bits))",
             "zink Vulkan 1.4(llvmpipe (LLVM 15.0.6, 256 bits) (MESA_LLVMPIPE))",
             "zink Vulkan 1.3(SwiftShader Device (Subzero) (GOOGLE_SWIFTSHADER))",
             "virgl (LLVMPIPE (LLVM 15.0.6, 256 bits))",
             "D3D12 (Microsoft Basic Render Driver)",
             "Software Rasterizer",
             "virgl (Apple Software Renderer)",
         }) {
        EXPECT_TRUE(gl::namesSoftware(name)) << name;
    }
}

TEST(RendererName, OfAGpuIsHardwareUnderAnyLayer) {
    for (const char* name : {
             "NVIDIA GeForce RTX 3080/PCIe/SSE2",
             "Tesla T4/PCIe/SSE2",
             "AMD Radeon RX 6800 (radeonsi, navi21, LLVM 15.0.6, DRM 3.49, 6.1.0-18-amd64)",
             "Mesa Intel(R) UHD Graphics 620 (KBL GT2)",
             "NV162",
             "zink Vulkan 1.3(NVIDIA GeForce RTX 3060 (NVIDIA_PROPRIETARY))",
             "virgl (Mesa Intel(R) Xe Graphics (TGL GT2))",
             "virgl",
             "D3D12 (NVIDIA GeForce RTX 3080)",
             "SVGA3D; build: RELEASE;  LLVM;",
         }) {
        EXPECT_FALSE(gl::namesSoftware(name)) << name;
    }
}

}  // namespace
}  // namespace skyproof
