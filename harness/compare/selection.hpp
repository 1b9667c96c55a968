// Which pixels of a picture count.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>

#include <skyproof/image.hpp>

namespace skyproof::compare {

/// A rectangle of pixels, from its top left.
struct Region {
    int x = 0, y = 0, width = 0, height = 0;

    friend bool operator==(const Region&, const Region&) = default;
};

/// 0 where a pixel is ignored, and 1 where it counts.
using Mask = Raster<std::uint8_t>;

/// Reads a picture as a mask: black pixels are ignored. Throws as `readPicture` does.
Mask readMask(const std::filesystem::path& file);

/// The smallest region that holds every pixel that counts. There must be one.
Region boundsOf(const Mask& mask);

/// The pixels that lie in the region and are not masked out.
struct Selection {
    std::optional<Region> region;
    std::optional<Mask> mask;

    bool isWhole() const { return !region && !mask; }
    /// Combines the region and the mask, for a picture of this size. Throws InputError if the region leaves the
    /// picture, the mask has another size, or no pixel is left.
    Mask resolve(Size size) const;
};

}  // namespace skyproof::compare
