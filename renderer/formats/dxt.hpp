// DXT block compression, decoded with truncating division so that every machine gives the same texels.
#pragma once

#include <cstddef>
#include <span>

#include "formats/blp.hpp"

namespace skyproof::formats {

enum class DxtKind : std::uint8_t { Dxt1Opaque, Dxt1, Dxt3, Dxt5 };

/// The size in bytes of a picture, rounded up to whole blocks of 4 x 4 texels.
std::size_t dxtBytes(DxtKind kind, Size size);
/// `blocks` must hold at least `dxtBytes(kind, size)` bytes.
Raster<Rgba8> decodeDxt(DxtKind kind, Size size, std::span<const std::byte> blocks);

}  // namespace skyproof::formats
