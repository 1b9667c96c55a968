// Many poses in one picture, each above its figures.
#pragma once

#include <functional>

#include <skyproof/image.hpp>

#include "sweep/result.hpp"

namespace skyproof::sweep {

/// The most poses on a sheet. From a larger grid it shows the best, or an even spread if there are no scores.
inline constexpr std::size_t kMostSheetPoses = 256;

Image thumbnailOf(const Image& picture);

/// `thumbnail` returns the picture of the pose at an index, always of one size. Several threads call it at once.
Image contactSheet(const Result& result, const std::function<Image(std::size_t)>& thumbnail);

}  // namespace skyproof::sweep
