// What a picture depends on besides its objects and its camera, in words that a record can keep and a person can read.
#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "report/report.hpp"
#include "run/view.hpp"

namespace skyproof::run {

inline constexpr LayerSet kSkyLayers{Layer::Dome,  Layer::Skybox, Layer::Stars, Layer::Sun,
                                     Layer::Moons, Layer::Clouds, Layer::Flare, Layer::Weather};

struct Condition {
    std::string_view name;
    report::Change change;
    LayerSet affects;
    std::optional<Layer> blames;  ///< None blames the layer of each pixel.
    std::string (*describe)(const View&, const SkyFrame&);
};

/// One that can change others comes before them.
std::span<const Condition> conditions();

/// The text of each, by its name.
std::map<std::string, std::string> conditionsOf(const View& view, const SkyFrame& sky);

}  // namespace skyproof::run
