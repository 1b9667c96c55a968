#include "run/headless_renderer.hpp"

#include <mutex>
#include <utility>

#include <fmt/core.h>

#include "run/console.hpp"

namespace skyproof::run {

HeadlessRenderer::HeadlessRenderer(std::shared_ptr<const World> world, const DrawOptions& options)
    : device_(options.device), renderer_(std::move(world), options.renderer) {
    static std::once_flag announced;
    std::call_once(announced, [&] {
        note(fmt::format("Drawing with {}, {}.", device().renderer, device().software ? "in software" : "a GPU"));
    });
}

void HeadlessRenderer::show(const RenderInputs& view) {
    renderer_.setScene(view.scene);
    renderer_.setEnvironment(view.environment);
    renderer_.setFocus(view.focus);
}

Capture HeadlessRenderer::capture(const RenderInputs& view, const CaptureOptions& options) {
    show(view);
    return renderer_.capture(view.camera, options);
}

}  // namespace skyproof::run
