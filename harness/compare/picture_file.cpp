#include "compare/picture_file.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <limits>

#include <fmt/core.h>

#include <skyproof/error.hpp>

#include "compare/decoding.hpp"
#include "files/files.hpp"

namespace skyproof::compare {
namespace {

static_assert(sizeof(Rgb8) == 3);
static_assert(kMaxPictureFileBytes <= std::size_t(std::numeric_limits<int>::max()), "stb counts bytes in an int");

ByteSpan bytesOf(std::span<const std::byte> content) {
    return {reinterpret_cast<const std::uint8_t*>(content.data()), content.size()};
}

Image decodeAny(std::span<const std::byte> content) {
    const ByteSpan bytes = bytesOf(content);
    if (content.empty()) throw InputError("the file is empty");
    if (content.size() > kMaxPictureFileBytes) throw InputError("the file is over the limit of 1 GiB");
    if (isPng(bytes)) return decodePng(bytes);
    if (isJpeg(bytes)) return decodeJpeg(bytes);
    if (files::isLfsPointer(content)) {
        throw InputError("this is a Git LFS pointer, not the picture itself; fetch it with `git lfs pull`");
    }
    throw InputError("this is neither a PNG nor a JPEG");
}

}  // namespace

Size checkedSize(std::uint32_t width, std::uint32_t height, std::size_t mostPixels) {
    if (width == 0 || height == 0) throw InputError(fmt::format("the picture is {}x{}, which is empty", width, height));
    if (std::max(width, height) > unsigned(kMaxPictureSide)) {
        throw InputError(
            fmt::format("the picture is {}x{}, and the limit is {} a side", width, height, kMaxPictureSide));
    }
    if (std::size_t{width} * height > mostPixels)
        throw InputError(fmt::format("the picture is damaged: it has too little data for {}x{} pixels", width, height));
    return {int(width), int(height)};
}

Image decodePicture(std::span<const std::byte> content, const std::string& name) {
    try {
        return decodeAny(content);
    } catch (const InputError& error) {
        throw InputError(name + ": " + error.what());
    }
}

std::vector<std::uint8_t> decodeAlpha(std::span<const std::byte> content) {
    if (!isPng(bytesOf(content))) return {};
    std::vector<std::uint8_t> alphas = decodePngAlpha(bytesOf(content));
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
