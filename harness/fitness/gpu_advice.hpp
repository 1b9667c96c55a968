// Why EGL offers no GPU. EGL itself does not say: GLVND skips a driver that it cannot load, in silence.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace skyproof::fitness {

/// What a machine shows of its GPUs and their drivers, without the help of EGL.
struct GpuSigns {
    bool nvidiaDevice = false, nvidiaVendorFile = false;
    bool wslDevice = false;
    /// The render nodes in /dev/dri that this user may open, and those that the user may not.
    std::vector<std::filesystem::path> renderNodes, forbiddenRenderNodes;
    std::optional<std::string> nvidiaCapabilities;  ///< NVIDIA_DRIVER_CAPABILITIES
    std::optional<std::string> vendorFiles;         ///< __EGL_VENDOR_LIBRARY_FILENAMES
};

/// Looks at the environment, and at the device and driver files under `root`.
GpuSigns findGpuSigns(const std::filesystem::path& root = "/");

/// What to change so that EGL offers a GPU, on a machine where it offers none. There is always some advice.
std::vector<std::string> adviceOnMissingGpu(const GpuSigns& signs);

}  // namespace skyproof::fitness
