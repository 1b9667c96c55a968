#include "flip_plain.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <numbers>

#include "compare/flip_model.hpp"

namespace skyproof::compare {
namespace {

using namespace flip_model;
using Plane = Raster<double>;

Triple operator*(const Matrix& matrix, const Triple& v) {
    Triple result{};
    for (std::size_t row = 0; row < 3; ++row) {
        result[row] = matrix[row][0] * v[0] + matrix[row][1] * v[1] + matrix[row][2] * v[2];
    }
    return result;
}

/// Beyond the border, the nearest pixel repeats.
Plane filteredAlong(glm::ivec2 axis, const Kernel& kernel, const Plane& plane) {
    const auto [width, height] = plane.size;
    const int radius = int(kernel.taps.size()) - 1;
    Plane result(plane.size);
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) {
            for (int i = -radius; i <= radius; ++i) {
                const double tap = kernel.taps[std::abs(i)] * (kernel.odd && i < 0 ? -1 : 1);
                result.at(x, y) +=
                    tap * plane.at(std::clamp(x + i * axis.x, 0, width - 1), std::clamp(y + i * axis.y, 0, height - 1));
            }
        }
    }
    return result;
}

Plane filtered(const Kernel& horizontal, const Kernel& vertical, const Plane& plane) {
    return filteredAlong({0, 1}, vertical, filteredAlong({1, 0}, horizontal, plane));
}

std::array<Plane, 3> opponentPlanes(const Image& image) {
    std::array planes{Plane(image.size), Plane(image.size), Plane(image.size)};
    for (std::size_t i = 0; i < image.pixels.size(); ++i) {
        const auto [r, g, b] = image.pixels[i];
        const Triple opponent = kOpponentFromRgb * Triple{linearFromCode(r), linearFromCode(g), linearFromCode(b)};
        for (std::size_t channel = 0; channel < 3; ++channel) planes[channel].pixels[i] = opponent[channel];
    }
    return planes;
}

/// CIELAB, with less chroma where it is dark (the Hunt effect).
Triple huntLab(const Triple& opponent) {
    Triple rgb = kRgbFromOpponent * opponent;
    for (double& channel : rgb) channel = std::clamp(channel, 0.0, 1.0);
    Triple curved = kRelativeFromRgb * rgb;
    for (double& t : curved) t = t > std::pow(kLabDelta, 3) ? std::cbrt(t) : t / (3 * kLabDelta * kLabDelta) + 4.0 / 29;
    const auto [x, y, z] = curved;
    const double lightness = 116 * y - 16;
    return {lightness, lightness / 100 * 500 * (x - y), lightness / 100 * 200 * (y - z)};
}

/// What the eye makes of one pixel.
struct Percept {
    Triple lab{};
    double edge = 0, point = 0;
};

std::vector<Percept> perceive(const Image& image, const Kernels& k) {
    const auto [luminance, redGreen, blueYellow] = opponentPlanes(image);
    const Plane light = filtered(k.lightDark, k.lightDark, luminance), red = filtered(k.redGreen, k.redGreen, redGreen);
    const Plane wide = filtered(k.blueYellowWide, k.blueYellowWide, blueYellow);
    const Plane narrow = filtered(k.blueYellowNarrow, k.blueYellowNarrow, blueYellow);
    const Plane edgeX = filtered(k.edge, k.smooth, luminance), edgeY = filtered(k.smooth, k.edge, luminance);
    const Plane pointX = filtered(k.point, k.smooth, luminance), pointY = filtered(k.smooth, k.point, luminance);
    std::vector<Percept> result(image.pixels.size());
    for (std::size_t i = 0; i < result.size(); ++i) {
        result[i] = {huntLab({light.pixels[i], red.pixels[i], wide.pixels[i] + narrow.pixels[i]}),
                     std::hypot(edgeX.pixels[i], edgeY.pixels[i]), std::hypot(pointX.pixels[i], pointY.pixels[i])};
    }
    return result;
}

double colourError(const Triple& a, const Triple& b) {
    const double distance = std::pow(std::abs(a[0] - b[0]) + std::hypot(a[1] - b[1], a[2] - b[2]), kDistanceExponent);
    if (distance < kKnee) return kErrorAtKnee * distance / kKnee;
    return std::lerp(kErrorAtKnee, 1.0, (distance - kKnee) / (kMaxDistance - kKnee));
}

double featureError(const Percept& a, const Percept& b) {
    return std::sqrt(std::max(std::abs(a.edge - b.edge), std::abs(a.point - b.point)) / std::numbers::sqrt2);
}

}  // namespace

ErrorMap plainFlip(const Image& a, const Image& b, PixelsPerDegree pixelsPerDegree) {
    assert(a.size == b.size);
    const Kernels kernels(pixelsPerDegree);
    const std::vector<Percept> first = perceive(a, kernels), second = perceive(b, kernels);
    ErrorMap errors(a.size);
    for (std::size_t i = 0; i < first.size(); ++i) {
        const double colour = colourError(first[i].lab, second[i].lab);
        errors.pixels[i] = colour > 0 ? float(std::pow(colour, 1 - featureError(first[i], second[i]))) : 0;
    }
    return errors;
}

}  // namespace skyproof::compare
