// JPEG. stb decodes it; this file checks that it is whole, and stands it upright.

#include <algorithm>
#include <array>
#include <optional>

#include <fmt/core.h>

#include <skyproof/error.hpp>

#include "compare/decoding.hpp"

namespace skyproof::compare {
namespace {

constexpr std::uint8_t kMarker = 0xFF, kStartOfImage = 0xD8, kEndOfImage = 0xD9, kStartOfScan = 0xDA, kExif = 0xE1;
/// The frames that stb knows: baseline, extended and progressive.
constexpr std::uint8_t kFirstFrame = 0xC0, kLastFrame = 0xC2;

/// How the stored pixels lie, as EXIF numbers it from 1 to 8.
enum class Orientation : std::uint32_t { Upright = 1 };

/// A tag that cannot be read is no reason to refuse the picture.
std::optional<Orientation> orientationIn(ByteSpan segment) {
    constexpr std::array<std::uint8_t, 6> kName{'E', 'x', 'i', 'f', 0, 0};
    constexpr std::uint32_t kOrientationTag = 0x0112;
    constexpr std::size_t kEntryBytes = 12;
    if (segment.size() <= kName.size() || !std::ranges::equal(segment.first<6>(), kName)) return {};
    const ByteSpan tiff = segment.subspan(kName.size());
    const auto number = [&](std::size_t offset, std::size_t bytes) -> std::size_t {
        if (offset + bytes > tiff.size()) return 0;
        std::array<std::uint8_t, 4> digits{};
        std::copy_n(&tiff[offset], bytes, digits.begin());
        if (tiff[0] == 'I') std::reverse(digits.begin(), digits.begin() + std::ptrdiff_t(bytes));
        return bigEndian(ByteSpan(digits).first(bytes));
    };
    const std::size_t directory = number(4, 4);
    for (std::size_t i = 0; i < number(directory, 2); ++i) {
        const std::size_t entry = directory + 2 + i * kEntryBytes, value = number(entry + 8, 2);
        if (number(entry, 2) == kOrientationTag && value >= 1 && value <= 8) return Orientation(value);
    }
    return {};
}

Image upright(Image stored, Orientation orientation) {
    if (orientation == Orientation::Upright) return stored;
    // 1 to 4 are upright, mirrored, turned by half and flipped; 5 to 8 are the same with the axes swapped.
    const unsigned code = unsigned(orientation) - 1;
    const bool swapped = code >= 4, reverseX = code % 4 == 1 || code % 4 == 2, reverseY = code % 4 >= 2;
    Image result(swapped ? Size{stored.size.height, stored.size.width} : stored.size);
    const auto [width, height] = result.size;
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) {
            const int across = reverseX ? width - 1 - x : x, down = reverseY ? height - 1 - y : y;
            result.at(x, y) = swapped ? stored.at(down, across) : stored.at(across, down);
        }
    }
    return result;
}

/// stb would fill in what is missing with grey.
void checkScans(ByteSpan scans, Size size) {
    // Within a scan, a marker's first byte is always followed by 0 or a restart.
    if (std::ranges::search(scans, std::array{kMarker, kEndOfImage}).empty()) {
        throw InputError("the JPEG is damaged: it is cut short");
    }
    constexpr std::size_t kMostPixelsPerByte = 8 * 64;  // A block of 8x8 takes at least one bit.
    if (size.area() > scans.size() * kMostPixelsPerByte) {
        throw InputError(
            fmt::format("the JPEG is damaged: it has too little data for {}x{} pixels", size.width, size.height));
    }
}

}  // namespace

bool isJpeg(ByteSpan content) {
    return content.size() >= 3 && content[0] == kMarker && content[1] == kStartOfImage && content[2] == kMarker;
}

Image decodeJpeg(ByteSpan content) {
    Orientation orientation = Orientation::Upright;
    Size size;
    for (ByteSpan rest = content.subspan(2); rest.size() >= 4;) {
        // Encoders may pad between segments.
        if (rest[0] != kMarker || rest[1] == kMarker) {
            rest = rest.subspan(1);
            continue;
        }
        const std::size_t length = bigEndian(rest.subspan(2, 2));
        if (length < 2 || length + 2 > rest.size()) break;
        const std::uint8_t kind = rest[1];
        const ByteSpan segment = rest.subspan(4, length - 2);
        rest = rest.subspan(length + 2);
        if (kind == kExif) orientation = orientationIn(segment).value_or(orientation);
        if (kind >= kFirstFrame && kind <= kLastFrame && segment.size() >= 5) {
            size = checkedSize(bigEndian(segment.subspan(3, 2)), bigEndian(segment.subspan(1, 2)));
        }
        if (kind == kStartOfScan) {
            checkScans(rest, size);
            return upright(decodeWithStb(content), orientation);
        }
    }
    throw InputError("the JPEG is damaged: it ends before its pixels start");
}

}  // namespace skyproof::compare
