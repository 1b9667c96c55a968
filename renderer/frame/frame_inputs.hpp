#pragma once

#include <skyproof/scene.hpp>
#include <skyproof/sky.hpp>

#include "frame/view.hpp"

namespace skyproof::frame {

/// What a frame is a picture of.
struct FrameInputs {
    const View& view;
    const Scene& scene;
    const SkyFrame& sky;

    bool shows(Layer layer) const { return !scene.hidden.contains(layer); }
    /// None if the scene hides it.
    std::optional<FogRange> fog() const {
        return shows(Layer::Fog) ? std::optional(sky.light.fogWithin(scene.quality.viewDistance)) : std::nullopt;
    }
    /// Whether a box is in the picture, and within the view distance.
    bool reaches(const EyeBox& box) const {
        return view.sees(box) && box.distance() <= scene.quality.viewDistance.value;
    }
};

}  // namespace skyproof::frame
