#pragma once

#include <memory>

#include <skyproof/device.hpp>
#include <skyproof/renderer.hpp>

#include "run/view.hpp"

namespace skyproof::run {

struct StudioOptions {
    DeviceChoice device = DeviceKind::Auto;
    RendererOptions renderer;
};

/// A device and a renderer on it, for the constructing thread alone.
class Studio {
public:
    /// Says on standard error which device it took.
    Studio(std::shared_ptr<const World> world, const StudioOptions& options);

    const DeviceInfo& device() const { return device_.info(); }
    Fingerprint deviceFingerprint() const { return device_.fingerprint(); }
    Renderer& renderer() { return renderer_; }

    /// Sets the scene, the environment and the focus.
    void show(const View& view);
    /// The view's settled picture. `renderer().missingAssets()` then lists what it lacks.
    Capture capture(const View& view, const CaptureOptions& options = {});

private:
    Device device_;
    Renderer renderer_;
};

}  // namespace skyproof::run
