// The decoders behind `decodePicture`. Their InputErrors state the problem, and leave the file's name to the caller.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <skyproof/image.hpp>

namespace skyproof::compare {

using ByteSpan = std::span<const std::uint8_t>;

bool isPng(ByteSpan content);
Image decodePng(ByteSpan content);
/// Empty if the PNG has no transparency.
std::vector<std::uint8_t> decodePngAlpha(ByteSpan content);

bool isJpeg(ByteSpan content);
Image decodeJpeg(ByteSpan content);

/// Throws for a size that is empty, over the limit, or more than `mostPixels`, which is all that the file's bytes could
/// hold. A hostile header then costs no memory.
Size checkedSize(std::uint32_t width, std::uint32_t height, std::size_t mostPixels);

}  // namespace skyproof::compare
