#include "compare/picture_file.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <limits>
#include <memory>

#include <fmt/core.h>
#include <stb/stb_image.h>

#include <skyproof/error.hpp>

#include "compare/decoding.hpp"
#include "files/files.hpp"

namespace skyproof::compare {
namespace {

/// Room for the largest picture that this program writes, even if it is pure noise.
static_assert(kMaxPictureFileBytes <= std::size_t(std::numeric_limits<int>::max()), "stb counts bytes in an int");

Image decodeAny(std::span<const std::byte> content) {
    const ByteSpan octets(reinterpret_cast<const std::uint8_t*>(content.data()), content.size());
    if (content.empty()) throw InputError("the file is empty");
    if (content.size() > kMaxPictureFileBytes) throw InputError("the file is over the limit of 1 GiB");
    if (isPng(octets)) return decodePng(octets);
    if (isJpeg(octets)) return decodeJpeg(octets);
    if (files::isLfsPointer(content)) {
        throw InputError("this is a Git LFS pointer, not the picture itself; fetch it with `git lfs pull`");
    }
    throw InputError("this is neither a PNG nor a JPEG");
}

}  // namespace

Size checkedSize(std::uint32_t width, std::uint32_t height) {
    if (width == 0 || height == 0) throw InputError(fmt::format("the picture is {}x{}, which is empty", width, height));
    if (std::max(width, height) > unsigned(kMaxPictureSide)) {
        throw InputError(
            fmt::format("the picture is {}x{}, and the limit is {} a side", width, height, kMaxPictureSide));
    }
    return {int(width), int(height)};
}

Image decodeWithStb(ByteSpan content) {
    Size size;
    int storedChannels = 0;
    const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> pixels(
        stbi_load_from_memory(content.data(), int(content.size()), &size.width, &size.height, &storedChannels, 3),
        stbi_image_free);
    if (!pixels) {
        const char* reason = stbi_failure_reason();
        throw InputError(
            fmt::format("the picture cannot be decoded: {}", reason != nullptr ? reason : "it is damaged"));
    }
    Image image(size);
    std::copy_n(pixels.get(), size.area() * sizeof(Rgb8), reinterpret_cast<stbi_uc*>(image.pixels.data()));
    return image;
}

Image decodePicture(std::span<const std::byte> content, const std::string& name) {
    try {
        return decodeAny(content);
    } catch (const InputError& error) {
        throw InputError(name + ": " + error.what());
    }
}

std::vector<std::uint8_t> decodeAlpha(std::span<const std::byte> content) {
    constexpr int kGreyAndAlpha = 2, kRgbAndAlpha = 4;
    const auto* bytes = reinterpret_cast<const stbi_uc*>(content.data());
    Size size;
    int channels = 0;
    stbi_info_from_memory(bytes, int(content.size()), &size.width, &size.height, &channels);
    if (channels != kGreyAndAlpha && channels != kRgbAndAlpha) return {};

    const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> pixels(
        stbi_load_from_memory(bytes, int(content.size()), &size.width, &size.height, &channels, kGreyAndAlpha),
        stbi_image_free);
    std::vector<std::uint8_t> alphas(pixels ? size.area() : 0);
    for (std::size_t i = 0; i < alphas.size(); ++i) alphas[i] = pixels.get()[2 * i + 1];
    if (std::ranges::count(alphas, 255) == std::ssize(alphas)) alphas.clear();
    return alphas;
}

Image readPicture(const std::filesystem::path& file) {
    return decodePicture(files::read(file, kMaxPictureFileBytes), file.string());
}

std::vector<std::byte> encodePfm(const Raster<float>& values) {
    const auto [width, height] = values.size;
    // The scale's sign gives the order of bytes.
    const std::string header =
        fmt::format("Pf\n{} {}\n{}\n", width, height, std::endian::native == std::endian::little ? "-1.0" : "1.0");
    const std::size_t rowBytes = std::size_t(width) * sizeof(float);
    std::vector<std::byte> content(header.size() + rowBytes * std::size_t(height));
    std::memcpy(content.data(), header.data(), header.size());
    for (int y = 0; y < height; ++y) {
        std::memcpy(&content[header.size() + rowBytes * std::size_t(y)], &values.at(0, height - 1 - y), rowBytes);
    }
    return content;
}

void writePng(const std::filesystem::path& file, const Image& image) {
    files::write(file, encodePng(image));
}

void writePfm(const std::filesystem::path& file, const Raster<float>& values) {
    files::write(file, encodePfm(values));
}

}  // namespace skyproof::compare
