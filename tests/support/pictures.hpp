// Pictures for tests, from formulas.
#pragma once

#include <cstdint>
#include <string>

#include <skyproof/camera.hpp>
#include <skyproof/image.hpp>

#include "formats/reader.hpp"

namespace skyproof::test {

/// A picture in which every channel of every pixel is random.
Image noisePicture(Size size, std::uint32_t seed);

/// What a camera sees of a made-up land that is infinitely far away: patchy ground and a skyline under a plain sky.
Image landscapePicture(const Camera& camera, std::uint32_t seed = 1);

/// `picture` with each channel, taken from 0 to 1, raised to the power `gamma`.
Image withGamma(Image picture, double gamma);

/// `picture` with a rectangle of one colour on it.
Image withPatch(Image picture, int left, int top, Size size, Rgb8 colour);

struct PngRecipe {
    Size size;
    char depth = 8, colourType = 2;
    std::string rows;  ///< The scanlines, each starting with its filter type byte.
    std::string otherChunks;
    bool interlaced = false;
};

/// Encodes a PNG with its data split over two IDAT chunks, as most tools split theirs.
std::string pngOf(const PngRecipe& recipe);
std::string pngChunk(const std::string& type, const std::string& body);

/// A baseline JPEG, of a quality from 1 to 100.
formats::Bytes jpegOf(const Image& picture, int quality);

}  // namespace skyproof::test
