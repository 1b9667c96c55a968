#include "support/pictures.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <libdeflate.h>
#include <stb/stb_image_write.h>

namespace skyproof::test {
namespace {

std::uint32_t scrambled(std::uint32_t value) {
    for (int round = 0; round < 2; ++round) value = (value ^ value >> 16U) * 0x45D9F3BU;
    return value ^ value >> 16U;
}

/// The same within each unit cube, and from 0 to 1.
double cellNoise(const glm::dvec3& point, std::uint32_t seed) {
    const glm::uvec3 cell(glm::ivec3(glm::floor(point)));
    return scrambled(cell.x + scrambled(cell.y + scrambled(cell.z + scrambled(seed)))) / 4294967296.0;
}

glm::dvec3 landscapeColour(const glm::dvec3& direction, std::uint32_t seed) {
    const glm::dvec3 bearing(direction.x, direction.y, 0);
    const double skyline = 0.2 * cellNoise(bearing * 5.0, seed) + 0.06 * cellNoise(bearing * 17.0, seed);
    if (direction.z > skyline) return glm::mix(glm::dvec3(0.75, 0.85, 0.95), glm::dvec3(0.2, 0.4, 0.8), direction.z);
    const glm::dvec3 tilted = direction + 0.4 * glm::dvec3(direction.y, direction.z, direction.x);
    const double patches = 0.6 * cellNoise(tilted * 6.0, seed) + 0.4 * cellNoise(direction * 23.0, seed);
    return glm::mix(glm::dvec3(0.1, 0.25, 0.08), glm::dvec3(0.6, 0.55, 0.3), patches);
}

std::string bigEndianText(std::size_t value) {
    return {char(value >> 24U), char(value >> 16U), char(value >> 8U), char(value)};
}

}  // namespace

Image noisePicture(Size size, std::uint32_t seed) {
    Image picture(size);
    for (std::uint32_t i = 0; i < picture.pixels.size(); ++i) {
        const std::uint32_t bits = scrambled(i + scrambled(seed));
        picture.pixels[i] = {std::uint8_t(bits), std::uint8_t(bits >> 8U), std::uint8_t(bits >> 16U)};
    }
    return picture;
}

Image landscapePicture(const Camera& camera, std::uint32_t seed) {
    const glm::dvec3 first = camera.rayThrough({0.5, 0.5});
    const glm::dvec3 across = camera.rayThrough({1.5, 0.5}) - first, down = camera.rayThrough({0.5, 1.5}) - first;
    Image picture(camera.size);
    for (int y = 0; y < camera.size.height; ++y) {
        for (int x = 0; x < camera.size.width; ++x) {
            const glm::dvec3 colour =
                255.0 * landscapeColour(glm::normalize(first + across * double(x) + down * double(y)), seed);
            picture.at(x, y) = {std::uint8_t(colour.r), std::uint8_t(colour.g), std::uint8_t(colour.b)};
        }
    }
    return picture;
}

Image withGamma(Image picture, double gamma) {
    std::array<std::uint8_t, 256> curve{};
    for (int code = 0; code < 256; ++code) curve[code] = std::uint8_t(std::lround(255 * std::pow(code / 255.0, gamma)));
    for (Rgb8& pixel : picture.pixels) pixel = {curve[pixel.r], curve[pixel.g], curve[pixel.b]};
    return picture;
}

Image withPatch(Image picture, int left, int top, Size size, Rgb8 colour) {
    for (int y = top; y < top + size.height; ++y) std::fill_n(&picture.at(left, y), size.width, colour);
    return picture;
}

std::string pngChunk(const std::string& type, const std::string& body) {
    const std::string checked = type + body;
    return bigEndianText(body.size()) + checked + bigEndianText(libdeflate_crc32(0, checked.data(), checked.size()));
}

std::string pngOf(const PngRecipe& recipe) {
    libdeflate_compressor* deflater = libdeflate_alloc_compressor(6);
    std::string packed(libdeflate_zlib_compress_bound(deflater, recipe.rows.size()), 0);
    packed.resize(
        libdeflate_zlib_compress(deflater, recipe.rows.data(), recipe.rows.size(), packed.data(), packed.size()));
    libdeflate_free_compressor(deflater);
    const std::string header = bigEndianText(recipe.size.width) + bigEndianText(recipe.size.height) +
                               std::string{recipe.depth, recipe.colourType, 0, 0, char(recipe.interlaced)};
    return "\x89PNG\r\n\x1A\n" + pngChunk("IHDR", header) + recipe.otherChunks + pngChunk("IDAT", packed.substr(0, 3)) +
           pngChunk("IDAT", packed.substr(3)) + pngChunk("IEND", "");
}

formats::Bytes jpegOf(const Image& picture, int quality) {
    formats::Bytes file;
    const auto append = [](void* target, void* data, int size) {
        std::copy_n(static_cast<const std::byte*>(data), size,
                    std::back_inserter(*static_cast<formats::Bytes*>(target)));
    };
    stbi_write_jpg_to_func(append, &file, picture.size.width, picture.size.height, 3, picture.pixels.data(), quality);
    return file;
}

}  // namespace skyproof::test
