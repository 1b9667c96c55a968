#include "compare/flip_model.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

#include <fmt/core.h>

#include <skyproof/error.hpp>

namespace skyproof::compare::flip_model {
namespace {

using std::numbers::pi;

template <typename Shape>
Kernel sampled(double radius, Shape shape) {
    Kernel kernel;
    for (int i = 0; i <= int(std::ceil(radius)); ++i) kernel.taps.push_back(shape(double(i)));
    return kernel;
}

/// The sum of an even kernel's taps, over both sides.
double totalOf(const Kernel& kernel) {
    return 2 * std::accumulate(kernel.taps.begin(), kernel.taps.end(), 0.0) - kernel.taps.front();
}

Kernel divided(Kernel kernel, double divisor) {
    for (double& tap : kernel.taps) tap /= divisor;
    return kernel;
}

Kernel normalised(const Kernel& kernel) {
    return divided(kernel, totalOf(kernel));
}

/// Scales an even kernel's positive taps to total 1 and its negative ones to total -1.
Kernel balanced(Kernel kernel) {
    Kernel positive = kernel;
    for (double& tap : positive.taps) tap = std::max(tap, 0.0);
    const double above = totalOf(positive), below = above - totalOf(kernel);
    for (double& tap : kernel.taps) tap /= tap > 0 ? above : below;
    return kernel;
}

/// One pass of the term a sqrt(pi / b) exp(-pi^2 t^2 / b), with t in degrees. Two passes make up its amplitude.
Kernel sensitivityTerm(double a, double b, PixelsPerDegree pixelsPerDegree) {
    constexpr double kWidestB = 0.04;
    const double radius = 3 * pixelsPerDegree.value * std::sqrt(kWidestB / (2 * pi * pi));
    return sampled(radius, [&](double i) {
        const double degrees = i / pixelsPerDegree.value;
        return std::sqrt(a * std::sqrt(pi / b)) * std::exp(-pi * pi * degrees * degrees / b);
    });
}

}  // namespace

Kernels::Kernels(PixelsPerDegree pixelsPerDegree) {
    if (!(pixelsPerDegree >= kMinPixelsPerDegree && pixelsPerDegree <= kMaxPixelsPerDegree)) {
        throw InputError(fmt::format("{} pixels per degree is outside {} to {}", pixelsPerDegree.value,
                                     kMinPixelsPerDegree.value, kMaxPixelsPerDegree.value));
    }
    lightDark = normalised(sensitivityTerm(1, 0.0047, pixelsPerDegree));
    redGreen = normalised(sensitivityTerm(1, 0.0053, pixelsPerDegree));
    const Kernel wide = sensitivityTerm(34.1, 0.04, pixelsPerDegree);
    const Kernel narrow = sensitivityTerm(13.5, 0.025, pixelsPerDegree);
    const double bothTotals = std::hypot(totalOf(wide), totalOf(narrow));
    blueYellowWide = divided(wide, bothTotals);
    blueYellowNarrow = divided(narrow, bothTotals);

    constexpr double kFeatureWidthDegrees = 0.082;
    const double sigma = kFeatureWidthDegrees / 2 * pixelsPerDegree.value;
    const auto gaussian = [&](double i) { return std::exp(-i * i / (2 * sigma * sigma)); };
    smooth = normalised(sampled(3 * sigma, gaussian));
    point = balanced(sampled(3 * sigma, [&](double i) { return (i * i / (sigma * sigma) - 1) * gaussian(i); }));
    const Kernel slope = sampled(3 * sigma, [&](double i) { return -i * gaussian(i); });
    edge = divided(slope, -totalOf(slope) / 2);
    edge.odd = true;
}

int Kernels::reach() const {
    return int(std::max(blueYellowWide.taps.size(), smooth.taps.size())) - 1;
}

double linearFromCode(int code) {
    const double encoded = code / 255.0;
    return encoded <= 0.04045 ? encoded / 12.92 : std::pow((encoded + 0.055) / 1.055, 2.4);
}

}  // namespace skyproof::compare::flip_model
