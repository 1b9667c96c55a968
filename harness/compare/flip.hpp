// LDR-FLIP: how noticeable each pixel's change is to someone who flips between two pictures.
// Andersson, Nilsson, Akenine-Möller, Oskarsson, Åström and Fairchild, "FLIP: A Difference Evaluator for Alternating
// Images", Proc. ACM Comput. Graph. Interact. Tech. 3(2), 2020.
#pragma once

#include <skyproof/image.hpp>

namespace skyproof::compare {

/// How many pixels one degree of the viewer's sight covers.
using PixelsPerDegree = Quantity<struct PixelsPerDegreeUnit>;

/// A screen 0.7 m and 3840 pixels wide, seen from 0.7 m.
inline constexpr PixelsPerDegree kDefaultPixelsPerDegree{67.0206433};
inline constexpr PixelsPerDegree kMinPixelsPerDegree{10}, kMaxPixelsPerDegree{1000};

/// FLIP's error at each pixel, from 0 (no visible change) to 1.
using ErrorMap = Raster<float>;

struct FlipOptions {
    PixelsPerDegree pixelsPerDegree = kDefaultPixelsPerDegree;
    int threads = 0;  ///< 0 uses every core. The result never depends on it.
};

/// The pictures must be the same size. Throws InputError if the pixels per degree are out of range.
ErrorMap flip(const Image& a, const Image& b, const FlipOptions& options = {});

}  // namespace skyproof::compare
