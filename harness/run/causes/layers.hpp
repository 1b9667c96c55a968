// What tracing a difference to its cause needs to know about each layer.
#pragma once

#include <algorithm>
#include <array>

#include <skyproof/scene.hpp>

namespace skyproof::run {

/// The usual order of the layers in a picture, from the farthest to the nearest.
inline constexpr std::array kLayersBackToFront{
    Layer::Dome,    Layer::Skybox,    Layer::Stars,    Layer::Sun,     Layer::Moons,   Layer::Clouds,
    Layer::Fog,     Layer::Horizon,   Layer::Terrain,  Layer::Shadows, Layer::Clutter, Layer::Liquids,
    Layer::Doodads, Layer::Buildings, Layer::Entities, Layer::Flare,   Layer::Weather, Layer::Glow};
static_assert(kLayersBackToFront.size() == kLayerNames.size(), "every layer needs a place in the depth order");

constexpr bool isInFront(Layer layer, Layer other) {
    return std::ranges::find(kLayersBackToFront, layer) > std::ranges::find(kLayersBackToFront, other);
}

inline constexpr LayerSet kSkyLayers{Layer::Dome,  Layer::Skybox, Layer::Stars, Layer::Sun,
                                     Layer::Moons, Layer::Clouds, Layer::Flare, Layer::Weather};

/// The layers that are drawn over the whole picture, and let it show through.
inline constexpr LayerSet kOverlayLayers{Layer::Flare, Layer::Weather};

/// The layers that have no pixels of their own, and change those of all the others.
inline constexpr LayerSet kEffectLayers{Layer::Glow, Layer::Shadows};

/// The layers of placed models and buildings.
inline constexpr LayerSet kObjectLayers{Layer::Doodads, Layer::Buildings, Layer::Entities};

}  // namespace skyproof::run
