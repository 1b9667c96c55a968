// BLP2 textures. They are decoded here because drivers round DXT differently from one another.
#pragma once

#include <cstdint>
#include <vector>

#include <skyproof/image.hpp>

#include "formats/reader.hpp"

namespace skyproof::formats {

/// Alpha is not premultiplied.
struct Rgba8 {
    std::uint8_t r = 0, g = 0, b = 0, a = 0;

    friend bool operator==(Rgba8, Rgba8) = default;
};

inline constexpr int kMaxTextureSide = 8192;

struct Texture {
    /// The mip levels, at least one. Each halves the last, rounding down to at least 1. They may stop short of 1x1.
    std::vector<Raster<Rgba8>> levels;
};

Texture parseBlp(const Reader& file);

}  // namespace skyproof::formats
