#pragma once

#include <memory>

#include <skyproof/device.hpp>
#include <skyproof/renderer.hpp>

#include "run/view.hpp"

namespace skyproof::run {

struct DrawOptions {
    DeviceChoice device = DeviceKind::Auto;
    RendererOptions renderer{.capturesUploadOnDemand = true};
};

/// A device and its renderer. Only the constructing thread may use them.
class HeadlessRenderer {
public:
    /// The first one in a process prints the chosen device on standard error.
    HeadlessRenderer(std::shared_ptr<const World> world, const DrawOptions& options);

    const DeviceInfo& device() const { return device_.info(); }
    Fingerprint deviceFingerprint() const { return device_.fingerprint(); }
    Renderer& renderer() { return renderer_; }
    const World& world() const { return renderer_.world(); }

    /// Sets the scene, the environment and the focus.
    void show(const RenderInputs& view);
    /// The view's settled picture. `renderer().missingAssets()` then lists what it lacks.
    Capture capture(const RenderInputs& view, const CaptureOptions& options = {});

private:
    Device device_;
    Renderer renderer_;
};

}  // namespace skyproof::run
