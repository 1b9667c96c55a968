// PNG (ISO/IEC 15948). Ordinary files, 8-bit RGB or RGBA without interlacing, take a short path through libdeflate.

#include <algorithm>
#include <array>
#include <cstring>
#include <memory>
#include <string_view>

#include <fmt/core.h>
#include <libdeflate.h>

#include <skyproof/error.hpp>

#include "compare/decoding.hpp"
#include "compare/large_array.hpp"
#include "compare/picture_file.hpp"

namespace skyproof::compare {
namespace {

static_assert(sizeof(Rgb8) == 3);

constexpr std::array<std::uint8_t, 8> kPngSignature{0x89, 'P', 'N', 'G', '\r', '\n', 0x1A, '\n'};
constexpr std::size_t kChunkOverhead = 12;  ///< Length, type and checksum.
constexpr std::size_t kHeaderBytes = 13;
/// No deflate stream expands further, so a file that claims to is refused before memory is set aside for it.
constexpr std::size_t kGreatestExpansion = 1032;

enum class ColourType : std::uint8_t { Rgb = 2, Rgba = 6 };
enum class RowFilter : std::uint8_t { None, Left, Above, Average, Paeth };

struct PngContents {
    Size size;
    std::size_t bitDepth = 0;
    ColourType colourType{};
    bool interlaced = false;
    std::vector<ByteSpan> data;
    std::size_t dataBytes = 0;
};

[[noreturn]] void refusePng(std::string_view problem) {
    throw InputError(fmt::format("the PNG is damaged: {}", problem));
}

PngContents readChunks(ByteSpan content) {
    PngContents png;
    for (std::size_t offset = kPngSignature.size();;) {
        const ByteSpan rest = content.subspan(offset);
        if (rest.size() < kChunkOverhead || bigEndian(rest.first(4)) > rest.size() - kChunkOverhead) {
            refusePng(fmt::format("it is cut short in the chunk at byte {}", offset));
        }
        const ByteSpan body = rest.subspan(8, bigEndian(rest.first(4)));
        const std::string_view type(reinterpret_cast<const char*>(&rest[4]), 4);
        // A small first letter marks metadata, whose damage does the pixels no harm.
        const bool critical = type[0] < 'a';
        if (critical && libdeflate_crc32(0, &rest[4], body.size() + 4) != bigEndian(rest.subspan(8 + body.size(), 4))) {
            refusePng(fmt::format("the chunk at byte {} has a wrong checksum", offset));
        }
        if (offset == kPngSignature.size()) {
            if (type != "IHDR" || body.size() != kHeaderBytes) refusePng("it does not start with a header");
            png = {checkedSize(bigEndian(body.first(4)), bigEndian(body.subspan(4, 4))), body[8], ColourType{body[9]},
                   body[12] != 0};
        } else if (type == "IDAT") {
            png.data.push_back(body);
            png.dataBytes += body.size();
        } else if (type == "IEND") {
            return png;
        }
        offset += kChunkOverhead + body.size();
    }
}

/// Whichever neighbour is nearest to left + above - corner.
inline int paethPrediction(int left, int above, int corner) {
    const int fromLeft = std::abs(above - corner), fromAbove = std::abs(left - corner);
    const int fromCorner = std::abs(left + above - 2 * corner);
    const int other = fromAbove <= fromCorner ? above : corner;
    return fromLeft <= std::min(fromAbove, fromCorner) ? left : other;
}

/// Channels are filtered apart, so alpha is simply stepped over. `to` may overlap `from` if it does not start later.
template <typename Predict>
void unfilterRow(const std::uint8_t* from, std::size_t pixelBytes, const std::uint8_t* above, std::uint8_t* to,
                 int width, Predict predict) {
    std::array<int, 3> left{}, corner{};
    for (int x = 0; x < width; ++x, from += pixelBytes, above += 3, to += 3) {
#pragma GCC unroll 3
        for (std::size_t c = 0; c < 3; ++c) {
            const int up = above[c];
            left[c] = (from[c] + predict(left[c], up, corner[c])) & 0xFF;
            corner[c] = up;
            to[c] = std::uint8_t(left[c]);
        }
    }
}

/// Turns filtered rows into packed RGB, in place.
void unfilter(std::uint8_t* bytes, Size size, std::size_t pixelBytes) {
    const std::size_t storedRow = 1 + size.width * pixelBytes, packedRow = size.width * sizeof(Rgb8);
    const std::vector<std::uint8_t> black(packedRow);
    for (int y = 0; y < size.height; ++y) {
        const std::uint8_t* from = bytes + y * storedRow;
        std::uint8_t* to = bytes + y * packedRow;
        const auto undo = [&](auto predict) {
            unfilterRow(from + 1, pixelBytes, y == 0 ? black.data() : to - packedRow, to, size.width, predict);
        };
        switch (RowFilter{*from}) {
            case RowFilter::None: undo([](int, int, int) { return 0; }); break;
            case RowFilter::Left: undo([](int left, int, int) { return left; }); break;
            case RowFilter::Above: undo([](int, int above, int) { return above; }); break;
            case RowFilter::Average: undo([](int left, int above, int) { return (left + above) / 2; }); break;
            case RowFilter::Paeth: undo([](int a, int b, int c) { return paethPrediction(a, b, c); }); break;
            default: refusePng(fmt::format("row {} has the unknown filter {}", y, *from));
        }
    }
}

void inflateInto(std::span<std::uint8_t> target, const PngContents& png) {
    std::vector<std::uint8_t> joined;
    if (png.data.size() > 1) {
        joined.reserve(png.dataBytes);
        for (const ByteSpan part : png.data) joined.insert(joined.end(), part.begin(), part.end());
    }
    const ByteSpan stream = png.data.size() > 1 ? joined : png.data.front();
    const std::unique_ptr<libdeflate_decompressor, decltype(&libdeflate_free_decompressor)> inflater(
        libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
    if (!inflater) throw std::bad_alloc();
    if (libdeflate_zlib_decompress(inflater.get(), stream.data(), stream.size(), target.data(), target.size(),
                                   nullptr) != LIBDEFLATE_SUCCESS) {
        refusePng("its data does not unpack to a picture of its size");
    }
}

Image decodeOrdinaryPng(const PngContents& png) {
    const std::size_t pixelBytes = png.colourType == ColourType::Rgba ? 4 : 3;
    const std::size_t storedBytes = png.size.area() * pixelBytes + png.size.height;
    // The picture's own memory first holds the filtered rows, since touching new pages costs as much as unfiltering.
    Image image;
    image.size = png.size;
    image.pixels = largeArray<Rgb8>(storedBytes / sizeof(Rgb8) + 1);
    auto* bytes = reinterpret_cast<std::uint8_t*>(image.pixels.data());
    inflateInto({bytes, storedBytes}, png);
    unfilter(bytes, png.size, pixelBytes);
    image.pixels.resize(png.size.area());
    return image;
}

void putBigEndian(std::size_t value, std::byte* to) {
    for (unsigned i = 0; i < 4; ++i) to[i] = std::byte(value >> (24 - 8 * i) & 0xFFU);
}

void appendChunk(std::vector<std::byte>& file, std::string_view type, std::span<const std::byte> body) {
    const std::size_t start = file.size();
    file.resize(start + kChunkOverhead + body.size());
    std::byte* chunk = &file[start];
    putBigEndian(body.size(), chunk);
    std::memcpy(chunk + 4, type.data(), 4);
    std::ranges::copy(body, chunk + 8);
    putBigEndian(libdeflate_crc32(0, chunk + 4, body.size() + 4), chunk + 8 + body.size());
}

/// Each pixel less the one to its left.
void filterRow(const std::uint8_t* __restrict row, std::size_t bytes, std::uint8_t* __restrict to) {
    *to++ = std::uint8_t(RowFilter::Left);
    std::copy_n(row, sizeof(Rgb8), to);
    for (std::size_t i = sizeof(Rgb8); i < bytes; ++i) to[i] = std::uint8_t(row[i] - row[i - sizeof(Rgb8)]);
}

}  // namespace

bool isPng(ByteSpan content) {
    return content.size() >= kPngSignature.size() && std::ranges::equal(content.first<8>(), kPngSignature);
}

Image decodePng(ByteSpan content) {
    const PngContents png = readChunks(content);
    if (png.dataBytes == 0 || png.size.area() * png.bitDepth / 8 > png.dataBytes * kGreatestExpansion) {
        refusePng(fmt::format("it has too little data for {}x{} pixels", png.size.width, png.size.height));
    }
    const bool ordinary = png.bitDepth == 8 && !png.interlaced &&
                          (png.colourType == ColourType::Rgb || png.colourType == ColourType::Rgba);
    return ordinary ? decodeOrdinaryPng(png) : decodeWithStb(content);
}

std::vector<std::byte> encodePng(const Image& image) {
    constexpr int kQuickestLevel = 1;
    const std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)> deflater(
        libdeflate_alloc_compressor(kQuickestLevel), libdeflate_free_compressor);
    if (!deflater) throw std::bad_alloc();

    const std::size_t rowBytes = image.size.width * sizeof(Rgb8), storedBytes = (rowBytes + 1) * image.size.height;
    const auto stored = std::make_unique_for_overwrite<std::uint8_t[]>(storedBytes);
    for (int y = 0; y < image.size.height; ++y) {
        filterRow(reinterpret_cast<const std::uint8_t*>(&image.at(0, y)), rowBytes, &stored[y * (rowBytes + 1)]);
    }
    const std::size_t room = libdeflate_zlib_compress_bound(deflater.get(), storedBytes);
    const auto packed = std::make_unique_for_overwrite<std::byte[]>(room);
    const std::size_t packedBytes =
        libdeflate_zlib_compress(deflater.get(), stored.get(), storedBytes, packed.get(), room);

    std::array<std::byte, kHeaderBytes> header{};
    putBigEndian(std::size_t(image.size.width), &header[0]);
    putBigEndian(std::size_t(image.size.height), &header[4]);
    header[8] = std::byte{8};
    header[9] = std::byte(ColourType::Rgb);

    const auto signature = std::as_bytes(std::span(kPngSignature));
    std::vector<std::byte> file(signature.begin(), signature.end());
    file.reserve(file.size() + 3 * kChunkOverhead + kHeaderBytes + packedBytes);
    appendChunk(file, "IHDR", header);
    appendChunk(file, "IDAT", {packed.get(), packedBytes});
    appendChunk(file, "IEND", {});
    return file;
}

}  // namespace skyproof::compare
