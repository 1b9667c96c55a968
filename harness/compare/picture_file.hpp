// Pictures in files. Everything here may be called from any thread.
#pragma once

#include <cstddef>
#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include <skyproof/image.hpp>

namespace skyproof::compare {

/// The longest side of a picture that is read.
inline constexpr int kMaxPictureSide = 16'384;
inline constexpr std::size_t kMaxPictureFileBytes = std::size_t{1} << 30;

/// Reads a PNG or a JPEG as 8-bit RGB. Alpha is dropped, and a JPEG is turned as its orientation tag says.
/// Throws InputError, naming the file, for one that is absent, damaged, too large, or a Git LFS pointer.
Image readPicture(const std::filesystem::path& file);
/// The same for a file's content. `name` starts each error's message.
Image decodePicture(std::span<const std::byte> content, const std::string& name);

/// The alpha of each pixel of a picture that `decodePicture` accepts. It is empty if all are opaque.
std::vector<std::uint8_t> decodeAlpha(std::span<const std::byte> content);

/// An 8-bit RGB PNG with no metadata, so equal pictures give equal bytes.
std::vector<std::byte> encodePng(const Image& image);
/// A one-channel PFM, bottom row first.
std::vector<std::byte> encodePfm(const Raster<float>& values);

/// These write atomically, and make the file's folder.
void writePng(const std::filesystem::path& file, const Image& image);
void writePfm(const std::filesystem::path& file, const Raster<float>& values);

}  // namespace skyproof::compare
