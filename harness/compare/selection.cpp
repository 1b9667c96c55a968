#include "compare/selection.hpp"

#include <algorithm>

#include <fmt/core.h>

#include <skyproof/error.hpp>

#include "compare/picture_file.hpp"

namespace skyproof::compare {

Mask readMask(const std::filesystem::path& file) {
    const Image picture = readPicture(file);
    Mask mask(picture.size);
    std::ranges::transform(picture.pixels, mask.pixels.begin(), [](Rgb8 pixel) { return pixel != Rgb8{}; });
    return mask;
}

Mask Selection::resolve(Size size) const {
    const auto [left, top, width, height] = region.value_or(Region{0, 0, size.width, size.height});
    if (width < 1 || height < 1) {
        throw InputError(fmt::format("the region {},{},{},{} is empty", left, top, width, height));
    }
    if (left < 0 || top < 0 || width > size.width - left || height > size.height - top) {
        throw InputError(fmt::format("the region {},{},{},{} does not lie within the {}x{} picture", left, top, width,
                                     height, size.width, size.height));
    }
    if (mask && mask->size != size) {
        throw InputError(fmt::format("the mask is {}x{}, but the picture is {}x{}", mask->size.width, mask->size.height,
                                     size.width, size.height));
    }
    Mask result(size);
    for (int y = top; y < top + height; ++y) {
        if (mask) {
            std::copy_n(&mask->at(left, y), width, &result.at(left, y));
        } else {
            std::fill_n(&result.at(left, y), width, 1);
        }
    }
    if (std::ranges::none_of(result.pixels, std::identity{})) {
        throw InputError("the mask leaves no pixel to compare: its black pixels are the ones that are ignored");
    }
    return result;
}

Region boundsOf(const Mask& mask) {
    int left = mask.size.width, top = mask.size.height, right = 0, bottom = 0;
    for (int y = 0; y < mask.size.height; ++y) {
        for (int x = 0; x < mask.size.width; ++x) {
            if (mask.at(x, y) == 0) continue;
            left = std::min(left, x);
            right = std::max(right, x + 1);
            top = std::min(top, y);
            bottom = y + 1;
        }
    }
    return {left, top, right - left, bottom - top};
}

}  // namespace skyproof::compare
