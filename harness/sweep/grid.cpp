#include "sweep/grid.hpp"

#include <cmath>
#include <string_view>

#include <fmt/core.h>

#include <skyproof/error.hpp>

#include "files/text.hpp"

namespace skyproof::sweep {
namespace {

/// How many values a range has. It is a double, since a tiny step gives more than any integer holds.
double valueCount(const std::optional<Range>& range, std::string_view axis) {
    if (!range) return 1;
    if (range->step == 0) throw InputError(fmt::format("the step of the {} range is zero", axis));
    constexpr double kSlack = 1e-6;  // 0.6 / 0.2 is not quite 3.
    return std::ceil(std::abs((range->to - range->from) / range->step) - kSlack) + 1;
}

/// Rounds away floating-point noise, so that steps of 0.1 give 0.3 and not 0.30000000000000004.
double tidied(double value) {
    constexpr double kLargestToTidy = 1e6;
    return std::abs(value) < kLargestToTidy ? files::roundedTo(9, value) : value;
}

std::vector<double> valuesOf(const std::optional<Range>& range, std::string_view axis, double view, bool relative) {
    if (!range) return {view};
    const double origin = relative ? view : 0, step = std::copysign(range->step, range->to - range->from);
    std::vector<double> values(std::size_t(valueCount(range, axis)));
    for (std::size_t i = 0; i < values.size(); ++i) {
        const double offset = tidied(i + 1 < values.size() ? range->from + double(i) * step : range->to);
        values[i] = offset == 0 ? origin : tidied(origin + offset);
    }
    return values;
}

void requireWithin(const std::vector<double>& values, std::string_view axis, Degrees least, Degrees most) {
    for (const double value : {values.front(), values.back()}) {
        if (value < least.value || value > most.value) {
            throw InputError(fmt::format("the {} range reaches {}, which is outside {} to {}", axis, value, least.value,
                                         most.value));
        }
    }
}

}  // namespace

std::size_t Grid::count() const {
    const double poses = valueCount(yaw, "yaw") * valueCount(pitch, "pitch") * valueCount(fov, "fov") *
                         valueCount(gameTime, "game time");
    if (!(poses <= kMaxPoses)) {
        throw InputError(
            fmt::format("the grid has {:.0f} poses, and the limit is {}; take larger steps, and let "
                        "--refine find what lies between them",
                        poses, kMaxPoses));
    }
    return std::size_t(poses);
}

std::vector<SweepPoint> Grid::around(const SweepPoint& view) const {
    std::vector<SweepPoint> points;
    points.reserve(count());
    const auto yaws = valuesOf(yaw, "yaw", view.pose.yaw.value, relative);
    const auto pitches = valuesOf(pitch, "pitch", view.pose.pitch.value, relative);
    const auto fovs = valuesOf(fov, "fov", view.pose.fov.value, relative);
    if (pitch) requireWithin(pitches, "pitch", -kSteepestPitch, kSteepestPitch);
    if (fov) requireWithin(fovs, "fov", kNarrowestFov, kWidestFov);
    for (const double time : valuesOf(gameTime, "game time", view.gameTime.value, relative)) {
        for (const double f : fovs) {
            for (const double p : pitches) {
                for (const double y : yaws) points.push_back({{{y}, {p}, {f}}, {time}});
            }
        }
    }
    return points;
}

}  // namespace skyproof::sweep
