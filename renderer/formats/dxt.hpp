// DXT block compression, decoded with truncating division so that every machine gives the same texels.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include <skyproof/image.hpp>

namespace skyproof::formats {

/// Alpha is not premultiplied.
struct Rgba8 {
    std::uint8_t r = 0, g = 0, b = 0, a = 0;

    friend bool operator==(Rgba8, Rgba8) = default;
};

enum class DxtKind : std::uint8_t { Dxt1Opaque, Dxt1, Dxt3, Dxt5 };

/// The size in bytes of a picture, rounded up to whole blocks of 4 x 4 texels.
std::size_t dxtBytes(DxtKind kind, Size size);
/// `blocks` must hold at least `dxtBytes(kind, size)` bytes, and `texels` the whole picture.
void decodeDxt(DxtKind kind, Size size, std::span<const std::byte> blocks, std::span<Rgba8> texels);

}  // namespace skyproof::formats
