#pragma once

#include <cstdint>
#include <vector>

#include <skyproof/units.hpp>

namespace skyproof {

struct Rgb8 {
    std::uint8_t r = 0, g = 0, b = 0;

    friend bool operator==(Rgb8, Rgb8) = default;
};

/// A grid of values, row by row from the top left.
template <typename Pixel>
struct Raster {
    Size size;
    std::vector<Pixel> pixels;

    Raster() = default;
    explicit Raster(Size extent, Pixel fill = {}) : size(extent), pixels(extent.area(), fill) {}

    Pixel& at(int x, int y) { return pixels[std::size_t(y) * std::size_t(size.width) + std::size_t(x)]; }
    const Pixel& at(int x, int y) const { return pixels[std::size_t(y) * std::size_t(size.width) + std::size_t(x)]; }

    friend bool operator==(const Raster&, const Raster&) = default;
};

using Image = Raster<Rgb8>;

}  // namespace skyproof
