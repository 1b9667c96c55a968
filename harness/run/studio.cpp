#include "run/studio.hpp"

#include <utility>

#include <fmt/core.h>

#include "run/console.hpp"

namespace skyproof::run {

Studio::Studio(std::shared_ptr<const World> world, const StudioOptions& options)
    : device_(options.device), renderer_(std::move(world), options.renderer) {
    note(fmt::format("Drawing with {}, {}.", device().renderer, device().software ? "in software" : "a GPU"));
}

void Studio::show(const View& view) {
    renderer_.setScene(view.scene);
    renderer_.setEnvironment(view.environment);
    renderer_.setFocus(view.focus);
}

Capture Studio::capture(const View& view, const CaptureOptions& options) {
    show(view);
    return renderer_.capture(view.camera, options);
}

}  // namespace skyproof::run
