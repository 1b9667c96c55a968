// BLP2 textures. They are decoded on the CPU because drivers round DXT differently from one another.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include <skyproof/image.hpp>

#include "formats/dxt.hpp"
#include "formats/reader.hpp"

namespace skyproof::formats {

inline constexpr int kMaxTextureSide = 8192;

/// A mip level in the form that is kept: DXT blocks, which take a quarter or an eighth of the room, or else RGBA
/// texels.
struct StoredLevel {
    Size size;
    Bytes bytes;
    std::optional<DxtKind> dxt;

    static StoredLevel of(const Raster<Rgba8>& texels);
    Raster<Rgba8> decoded() const;
};

/// The mip levels, at least one. Each halves the last, rounding down to at least 1. They may stop short of 1x1.
std::vector<StoredLevel> readBlp(const Reader& file);

struct Texture {
    std::vector<Raster<Rgba8>> levels;
};

/// Reads the levels, and decodes them.
Texture parseBlp(const Reader& file);

}  // namespace skyproof::formats
