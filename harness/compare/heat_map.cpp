#include "compare/heat_map.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace skyproof::compare {
namespace {

constexpr auto kHeatStops =
    std::to_array<Rgb8>({{0, 0, 0}, {48, 18, 98}, {124, 34, 128}, {204, 62, 104}, {250, 140, 76}, {255, 250, 190}});

std::array<Rgb8, 256> heatRamp() {
    std::array<Rgb8, 256> ramp{};
    for (std::size_t i = 0; i < ramp.size(); ++i) {
        const double place = double(i * (kHeatStops.size() - 1)) / double(ramp.size() - 1);
        const std::size_t stop = std::min(std::size_t(place), kHeatStops.size() - 2);
        const auto mix = [&](std::uint8_t Rgb8::* channel) {
            return std::uint8_t(std::lround(std::lerp(double(kHeatStops[stop].*channel),
                                                      double(kHeatStops[stop + 1].*channel), place - double(stop))));
        };
        ramp[i] = {mix(&Rgb8::r), mix(&Rgb8::g), mix(&Rgb8::b)};
    }
    return ramp;
}

}  // namespace

Rgb8 heatColour(float value) {
    static const std::array<Rgb8, 256> ramp = heatRamp();
    return ramp[value > 0 ? std::size_t(std::min(value, 1.0F) * 255) : 0];
}

Image heatMap(const ErrorMap& errors) {
    Image image(errors.size);
    std::ranges::transform(errors.pixels, image.pixels.begin(), heatColour);
    return image;
}

}  // namespace skyproof::compare
