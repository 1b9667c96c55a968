// PNG files: libspng reads them, and stb_image_write writes them with libdeflate as its compressor.
#include <algorithm>
#include <array>
#include <cstdlib>
#include <memory>

#include <fmt/format.h>
#include <libdeflate.h>
#include <spng.h>

#include <skyproof/error.hpp>

#include "compare/decoding.hpp"
#include "compare/picture_file.hpp"

namespace {

/// The caller frees the result. Null means that memory ran out.
unsigned char* deflateForStb(const unsigned char* data, int size, int* packedSize, int /*quality*/) {
    constexpr int kQuickestLevel = 1;
    const std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)> compressor(
        libdeflate_alloc_compressor(kQuickestLevel), libdeflate_free_compressor);
    if (!compressor) return nullptr;
    const std::size_t room = libdeflate_zlib_compress_bound(compressor.get(), std::size_t(size));
    auto* packed = static_cast<unsigned char*>(std::malloc(room));
    if (packed != nullptr)
        *packedSize = int(libdeflate_zlib_compress(compressor.get(), data, std::size_t(size), packed, room));
    return packed;
}

}  // namespace

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#define STBIW_ZLIB_COMPRESS deflateForStb
#include <stb/stb_image_write.h>

namespace skyproof::compare {
namespace {

/// The "sub" filter alone packs nearly as well as a choice among all five, in a fraction of the time.
[[maybe_unused]] const int kPngFilter = stbi_write_force_png_filter = 1;

class PngReader {
public:
    explicit PngReader(ByteSpan content) {
        constexpr std::size_t kMostPixelsPerByte = std::size_t{8} * 1032;  // One bit a pixel, at deflate's best ratio.
        constexpr std::array<std::uint8_t, 8> kEnd{'I', 'E', 'N', 'D', 0xAE, 0x42, 0x60, 0x82};  // With its checksum.
        if (std::ranges::find_end(content, kEnd).empty()) check(SPNG_IO_EOF);
        if (!context_) throw std::bad_alloc();
        // Damage to metadata does the pixels no harm.
        check(spng_set_crc_action(context_.get(), SPNG_CRC_ERROR, SPNG_CRC_DISCARD));
        check(spng_set_png_buffer(context_.get(), content.data(), content.size()));
        check(spng_get_ihdr(context_.get(), &header_));
        size_ = checkedSize(header_.width, header_.height, content.size() * kMostPixelsPerByte);
    }

    bool hasAlpha() const {
        spng_trns transparency{};
        return header_.color_type == SPNG_COLOR_TYPE_GRAYSCALE_ALPHA ||
               header_.color_type == SPNG_COLOR_TYPE_TRUECOLOR_ALPHA ||
               spng_get_trns(context_.get(), &transparency) == 0;
    }

    template <typename Pixel>
    Raster<Pixel> decode(spng_format format, int flags) const {
        Raster<Pixel> picture(size_);
        check(spng_decode_image(context_.get(), picture.pixels.data(), size_.area() * sizeof(Pixel), format, flags));
        check(spng_decode_chunks(context_.get()));
        return picture;
    }

private:
    static void check(int error) {
        if (error != 0)
            throw InputError(
                fmt::format("the PNG is damaged: {}", error == SPNG_IO_EOF ? "it is cut short" : spng_strerror(error)));
    }

    std::unique_ptr<spng_ctx, decltype(&spng_ctx_free)> context_{spng_ctx_new(0), spng_ctx_free};
    spng_ihdr header_{};
    Size size_;
};

}  // namespace

bool isPng(ByteSpan content) {
    constexpr std::array<std::uint8_t, 4> kSignature{0x89, 'P', 'N', 'G'};
    return content.size() >= kSignature.size() && std::ranges::equal(content.first<4>(), kSignature);
}

Image decodePng(ByteSpan content) {
    return PngReader(content).decode<Rgb8>(SPNG_FMT_RGB8, 0);
}

std::vector<std::uint8_t> decodePngAlpha(ByteSpan content) {
    using Rgba = std::array<std::uint8_t, 4>;
    const PngReader png(content);
    if (!png.hasAlpha()) return {};
    const std::vector<Rgba> pixels = png.decode<Rgba>(SPNG_FMT_RGBA8, SPNG_DECODE_TRNS).pixels;
    std::vector<std::uint8_t> alphas(pixels.size());
    std::ranges::transform(pixels, alphas.begin(), [](const Rgba& pixel) { return pixel[3]; });
    return alphas;
}

std::vector<std::byte> encodePng(const Image& image) {
    int size = 0;
    const std::unique_ptr<unsigned char, decltype(&std::free)> file(
        stbi_write_png_to_mem(&image.pixels.front().r, 0, image.size.width, image.size.height, sizeof(Rgb8), &size),
        std::free);
    if (!file) throw std::bad_alloc();
    const auto bytes = std::as_bytes(std::span(file.get(), std::size_t(size)));
    return {bytes.begin(), bytes.end()};
}

}  // namespace skyproof::compare
