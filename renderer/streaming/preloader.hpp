#pragma once

#include <memory>
#include <vector>

#include <skyproof/scene.hpp>
#include <skyproof/streaming.hpp>

#include "formats/wdt.hpp"
#include "store/asset_store.hpp"
#include "streaming/workers.hpp"

namespace skyproof::streaming {

/// Decodes a place that is about to be drawn, on a thread of its own, so that a scheduler finds it in the store. It
/// reports nothing: whoever asks the store for an asset that could not be decoded meets the error again.
class Preloader {
public:
    explicit Preloader(const store::AssetStore& store);

    /// Starts on the tiles that the scene draws around the focus, and on all that they need. Lets go of the last place.
    void start(const formats::Wdt& wdt, const Scene& scene, const Focus& focus);
    /// Lets go of the place, and waits for the thread to be idle. Throws MachineError on timeout.
    void stop(Milliseconds timeout);

private:
    Workers worker_;
    std::vector<std::shared_ptr<Job>> jobs_;
};

}  // namespace skyproof::streaming
