// Headless OpenGL through EGL. No display is ever opened.
#pragma once

#include <memory>
#include <string>
#include <variant>
#include <vector>

#include <skyproof/capture.hpp>

namespace skyproof {

struct DeviceInfo {
    int index = 0;
    std::string vendor, renderer, version;
    std::string family;  ///< The driver's name in lower case: nvidia, radeonsi, iris, llvmpipe.
    bool software = false;
    std::string problem;  ///< Why the device is unusable; empty if it is usable.
};

enum class DeviceKind {
    Auto,  ///< Hardware if any is usable, and software otherwise.
    Gpu,   ///< Hardware, or an error.
    Software,
};

/// A kind of device, or an index from `listDevices`.
using DeviceChoice = std::variant<DeviceKind, int>;

/// Lists the EGL devices, trying each to see whether it is usable.
std::vector<DeviceInfo> listDevices();

/// An OpenGL context, current on the constructing thread for as long as it lives.
class Device {
public:
    /// Throws MachineError, with each device's problem, if none fits.
    explicit Device(DeviceChoice choice = DeviceKind::Auto);
    Device(const Device&) = delete;
    Device& operator=(const Device&) = delete;
    ~Device();

    const DeviceInfo& info() const;
    /// Draws a small test picture, and gives its hash. It tells apart devices whose names are equal but whose pictures
    /// are not, as with another processor under a software driver, or other settings.
    Fingerprint fingerprint() const;

private:
    struct Context;
    std::unique_ptr<Context> context_;
};

}  // namespace skyproof
