#include "fitness/gpu_advice.hpp"

#include <algorithm>
#include <cstdlib>

#include <fmt/core.h>
#include <unistd.h>

namespace skyproof::fitness {
namespace {

namespace fs = std::filesystem;

std::optional<std::string> variable(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr ? std::optional<std::string>(value) : std::nullopt;
}

/// The sorted entries whose names contain `part`. A folder that cannot be listed has none.
std::vector<fs::path> entriesNamed(const fs::path& folder, std::string_view part) {
    std::vector<fs::path> entries;
    std::error_code ignored;
    for (const fs::path& entry : fs::directory_iterator(folder, ignored)) {
        if (entry.filename().string().find(part) != std::string::npos) entries.push_back(entry);
    }
    std::ranges::sort(entries);
    return entries;
}

bool allowsEgl(const std::string& capabilities) {
    const auto has = [&](const char* name) { return capabilities.find(name) != std::string::npos; };
    return has("all") || (has("graphics") && has("compute"));
}

std::string adviceOnNvidia(const GpuSigns& signs) {
    if (signs.nvidiaCapabilities && !allowsEgl(*signs.nvidiaCapabilities)) {
        return fmt::format("NVIDIA_DRIVER_CAPABILITIES is \"{}\". Start the container with graphics,compute,utility.",
                           *signs.nvidiaCapabilities);
    }
    if (!signs.nvidiaVendorFile) {
        return "There is an NVIDIA device, but EGL does not know of its driver. Install NVIDIA's EGL libraries, or "
               "create "
               "/usr/share/glvnd/egl_vendor.d/10_nvidia.json, naming libEGL_nvidia.so.0.";
    }
    return "There is an NVIDIA device, but its EGL driver does not start. Check that libEGL_nvidia.so.0 is installed, "
           "in the "
           "version that nvidia-smi shows. A container needs NVIDIA_DRIVER_CAPABILITIES=graphics,compute,utility.";
}

}  // namespace

GpuSigns findGpuSigns(const fs::path& root) {
    const auto has = [&](const char* folder, const char* part) { return !entriesNamed(root / folder, part).empty(); };
    GpuSigns signs{
        .nvidiaDevice = has("dev", "nvidiactl"),
        .nvidiaVendorFile = has("usr/share/glvnd/egl_vendor.d", "nvidia") || has("etc/glvnd/egl_vendor.d", "nvidia"),
        .wslDevice = has("dev", "dxg"),
        .nvidiaCapabilities = variable("NVIDIA_DRIVER_CAPABILITIES"),
        .vendorFiles = variable("__EGL_VENDOR_LIBRARY_FILENAMES")};
    for (const fs::path& node : entriesNamed(root / "dev/dri", "renderD")) {
        (access(node.c_str(), R_OK | W_OK) == 0 ? signs.renderNodes : signs.forbiddenRenderNodes).push_back(node);
    }
    return signs;
}

std::vector<std::string> adviceOnMissingGpu(const GpuSigns& signs) {
    std::vector<std::string> advice;
    if (signs.nvidiaDevice) advice.push_back(adviceOnNvidia(signs));
    if (signs.wslDevice) {
        advice.emplace_back(
            "This is WSL2, where Mesa's d3d12 driver reaches the GPU. Set GALLIUM_DRIVER=d3d12, and unset "
            "LIBGL_ALWAYS_SOFTWARE. A container also needs /usr/lib/wsl mounted.");
    }
    for (const fs::path& node : signs.forbiddenRenderNodes) {
        advice.push_back(fmt::format(
            "This user may not open {}. Add the user to that file's group, which is usually render.", node.string()));
    }
    // NVIDIA's driver makes render nodes too, which Mesa cannot use.
    if (!signs.nvidiaDevice && !signs.renderNodes.empty()) {
        advice.push_back(
            fmt::format("Mesa has no working driver for {}. Install libegl-mesa0 and libgl1-mesa-dri, in a version "
                        "that is newer than the GPU.",
                        signs.renderNodes.front().string()));
    }
    if (advice.empty()) {
        advice.emplace_back(
            "No GPU has a device file here. If the host has a GPU, pass it to the container: --gpus all for "
            "NVIDIA, or --device /dev/dri for AMD and Intel.");
    }
    if (signs.vendorFiles) {
        advice.push_back(
            fmt::format("__EGL_VENDOR_LIBRARY_FILENAMES hides every driver but \"{}\". Unset it.", *signs.vendorFiles));
    }
    return advice;
}

}  // namespace skyproof::fitness
