// The poses of a sweep.
#pragma once

#include <optional>
#include <vector>

#include <skyproof/camera.hpp>

#include "manifest/manifest.hpp"

namespace skyproof::sweep {

inline constexpr std::size_t kMaxPoses = 10'000;

/// What a grid varies. The eye stays where it is.
struct SweepPoint {
    Pose pose;
    GameTime gameTime;

    friend bool operator==(const SweepPoint&, const SweepPoint&) = default;
};

/// The values of one axis, from `from` towards `to` whatever the step's sign. Both ends are always included.
struct Range {
    double from = 0, to = 0, step = 1;
};

/// An axis without a range keeps the view's value.
struct Grid {
    std::optional<Range> yaw, pitch, fov, gameTime;
    bool relative = false;  ///< The ranges are offsets from the view.

    /// Throws InputError for a step of zero, or for more than `kMaxPoses`.
    std::size_t count() const;
    /// Yaw varies fastest, then pitch, the field of view and the time. Throws InputError as `count` does, and for a
    /// pitch or a field of view that no camera has.
    std::vector<SweepPoint> around(const SweepPoint& view) const;
};

using manifest::kSteepestPitch, manifest::kNarrowestFov, manifest::kWidestFov;

}  // namespace skyproof::sweep
