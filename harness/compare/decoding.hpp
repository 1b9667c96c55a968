// The decoders behind `decodePicture`. Their InputErrors state the problem, and leave the file's name to the caller.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include <skyproof/image.hpp>

namespace skyproof::compare {

using ByteSpan = std::span<const std::uint8_t>;

bool isPng(ByteSpan content);
Image decodePng(ByteSpan content);

bool isJpeg(ByteSpan content);
Image decodeJpeg(ByteSpan content);

/// Any PNG or JPEG, more slowly. It forgives much damage, so the file's structure must have been checked.
Image decodeWithStb(ByteSpan content);

/// Throws for a size that is empty or over the limit.
Size checkedSize(std::uint32_t width, std::uint32_t height);

constexpr std::uint32_t bigEndian(ByteSpan bytes) {
    std::uint32_t value = 0;
    for (const std::uint8_t byte : bytes) value = value << 8U | byte;
    return value;
}

}  // namespace skyproof::compare
