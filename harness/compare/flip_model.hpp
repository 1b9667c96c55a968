// FLIP's constants and filters, which flip_tile.cpp shares with the tests' plain version.
#pragma once

#include <array>
#include <vector>

#include "compare/flip.hpp"

namespace skyproof::compare::flip_model {

using Triple = std::array<double, 3>;
using Matrix = std::array<Triple, 3>;  ///< Row by row.

inline constexpr Matrix kXyzFromRgb{{{10135552.0 / 24577794, 8788810.0 / 24577794, 4435075.0 / 24577794},
                                     {2613072.0 / 12288897, 8788810.0 / 12288897, 887015.0 / 12288897},
                                     {1425312.0 / 73733382, 8788810.0 / 73733382, 70074185.0 / 73733382}}};
inline constexpr Matrix kRgbFromXyz{{{3.241003275, -1.537398934, -0.498615861},
                                     {-0.969224334, 1.875930071, 0.041554224},
                                     {0.055639423, -0.204011202, 1.057148933}}};
inline constexpr Triple kWhite{0.950428545, 1, 1.088900371};  ///< D65.

/// From linear RGB to XYZ in which white is (1, 1, 1).
inline constexpr Matrix kRelativeFromRgb = [] {
    Matrix result = kXyzFromRgb;
    for (std::size_t row = 0; row < 3; ++row) {
        for (double& value : result[row]) value /= kWhite[row];
    }
    return result;
}();

/// From linear RGB to the opponent channels y, x - y and y - z. The paper's YCxCz also scales and shifts them, which a
/// blur does not notice.
inline constexpr Matrix kOpponentFromRgb = [] {
    const auto& [x, y, z] = kRelativeFromRgb;
    return Matrix{{y, {x[0] - y[0], x[1] - y[1], x[2] - y[2]}, {y[0] - z[0], y[1] - z[1], y[2] - z[2]}}};
}();

inline constexpr Matrix kRgbFromOpponent = [] {
    Matrix result{};
    for (std::size_t row = 0; row < 3; ++row) {
        const double x = kRgbFromXyz[row][0] * kWhite[0], y = kRgbFromXyz[row][1], z = kRgbFromXyz[row][2] * kWhite[2];
        result[row] = {x + y + z, x, -z};
    }
    return result;
}();

/// CIELAB's curve is a cube root above the cube of this, and a line below.
inline constexpr double kLabDelta = 6.0 / 29;

inline constexpr double kDistanceExponent = 0.7;
/// The compressed distance between pure green and pure blue, which no two colours exceed.
inline constexpr double kMaxDistance = 41.276098;
/// Distances up to the knee take up this much of the range of errors.
inline constexpr double kKnee = 0.4 * kMaxDistance, kErrorAtKnee = 0.95;

/// The taps of a filter from its centre outwards. Those on the other side are the same, or negated if it is odd.
struct Kernel {
    std::vector<double> taps;
    bool odd = false;
};

struct Kernels {
    /// Contrast sensitivity. Blue-yellow is the sum of two blurs.
    Kernel lightDark, redGreen, blueYellowWide, blueYellowNarrow;
    /// A Gaussian and its two derivatives, which detect features.
    Kernel smooth, edge, point;

    explicit Kernels(PixelsPerDegree pixelsPerDegree);

    /// How far along either axis a pixel can affect another.
    int reach() const;
};

/// Undoes the sRGB curve for an 8-bit code.
double linearFromCode(int code);

}  // namespace skyproof::compare::flip_model
