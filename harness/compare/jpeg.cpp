// JPEG files: stb_image decodes them, and libexif says which way up they are.
#include <algorithm>
#include <array>
#include <memory>

#include <fmt/format.h>
#include <libexif/exif-data.h>
#include <stb/stb_image.h>

#include <skyproof/error.hpp>

#include "compare/decoding.hpp"

namespace skyproof::compare {
namespace {

constexpr std::uint8_t kMarker = 0xFF, kStartOfImage = 0xD8, kEndOfImage = 0xD9, kStartOfScan = 0xDA;

/// How the stored pixels lie, as EXIF numbers it from 1 to 8.
enum class Orientation : std::uint16_t { Upright = 1, Last = 8 };

Orientation orientationOf(ByteSpan content) {
    const std::unique_ptr<ExifData, decltype(&exif_data_unref)> exif(
        exif_data_new_from_data(content.data(), unsigned(content.size())), exif_data_unref);
    const ExifEntry* tag = exif ? exif_content_get_entry(exif->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION) : nullptr;
    if (tag == nullptr || tag->size < 2) return Orientation::Upright;
    const Orientation stated{exif_get_short(tag->data, exif_data_get_byte_order(exif.get()))};
    return stated >= Orientation::Upright && stated <= Orientation::Last ? stated : Orientation::Upright;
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

/// stb would fill the missing part of a truncated file with grey. The segments are skipped, since one may hold a whole
/// thumbnail.
bool isCutShort(ByteSpan content) {
    std::size_t at = 2;
    while (at + 4 <= content.size() && (content[at] != kMarker || content[at + 1] != kStartOfScan)) {
        const bool isPadding = content[at] != kMarker || content[at + 1] == kMarker;
        at += isPadding ? 1 : 2 + 256U * content[at + 2] + content[at + 3];
    }
    return std::ranges::search(content.subspan(std::min(at, content.size())), std::array{kMarker, kEndOfImage}).empty();
}

}  // namespace

bool isJpeg(ByteSpan content) {
    return content.size() >= 3 && content[0] == kMarker && content[1] == kStartOfImage && content[2] == kMarker;
}

Image decodeJpeg(ByteSpan content) {
    constexpr std::size_t kMostPixelsPerByte = std::size_t{8} * 64;  // A block of 8x8 takes at least one bit.
    if (isCutShort(content)) throw InputError("the JPEG is damaged: it is cut short");
    int width = 0, height = 0;
    if (stbi_info_from_memory(content.data(), int(content.size()), &width, &height, nullptr) == 0)
        throw InputError("the JPEG is damaged: its header cannot be read");
    Image image(checkedSize(unsigned(width), unsigned(height), content.size() * kMostPixelsPerByte));
    const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> pixels(
        stbi_load_from_memory(content.data(), int(content.size()), &width, &height, nullptr, sizeof(Rgb8)),
        stbi_image_free);
    if (!pixels) throw InputError(fmt::format("the JPEG is damaged: {}", stbi_failure_reason()));
    std::copy_n(pixels.get(), image.size.area() * sizeof(Rgb8), reinterpret_cast<stbi_uc*>(image.pixels.data()));
    return upright(std::move(image), orientationOf(content));
}

}  // namespace skyproof::compare
