// What render tests draw with.
#pragma once

#include <algorithm>
#include <filesystem>
#include <memory>
#include <vector>

#include <skyproof/device.hpp>
#include <skyproof/renderer.hpp>

#include "demo/demo.hpp"

namespace skyproof::test {

/// A device and a renderer over the demo world, or over other roots, on map 0 at noon.
struct Stage {
    explicit Stage(const std::vector<std::filesystem::path>& roots = {demo::cachedWorld()},
                   const RendererOptions& options = {})
        : world(std::make_shared<World>(roots)),
          renderer(world, options),
          scene{world->findMap("0"), Quality::performance()} {
        renderer.setScene(scene);
    }

    void showOnly(LayerSet layers) {
        scene.hidden = layers.others();
        renderer.setScene(scene);
    }

    /// A small camera that high over the ground, and the focus with it.
    Camera standAt(double x, double y, Yards aboveGround, const Pose& pose) {
        const WorldPoint eye{x, y, (world->groundHeight(scene.map, {x, y}).value_or(Yards{}) + aboveGround).value};
        renderer.setFocus({eye});
        return {eye, pose, {160, 90}};
    }

    /// Draws frames until the world has settled.
    std::vector<FrameStats> stream(const Camera& camera) {
        std::vector<FrameStats> frames;
        do frames.push_back(renderer.frame(camera));
        while (!renderer.settled());
        return frames;
    }

    Device device;
    std::shared_ptr<World> world;
    Renderer renderer;
    Scene scene;
};

/// The share of a capture's pixels that show a layer.
inline double shareOf(const Capture& capture, Layer layer) {
    const auto shows = [&](ObjectId id) { return capture.objects.at(std::size_t(id)).layer == layer; };
    return double(std::ranges::count_if(capture.ids.pixels, shows)) / double(capture.ids.size.area());
}

}  // namespace skyproof::test
