// Arithmetic on poses that the searches share.
#pragma once

#include <algorithm>
#include <cmath>

#include <skyproof/camera.hpp>

namespace skyproof::sweep {

/// The largest difference in yaw, pitch or half the field of view.
inline Degrees apart(const Pose& a, const Pose& b) {
    return {std::max({std::abs(std::remainder((a.yaw - b.yaw).value, 360)), std::abs((a.pitch - b.pitch).value),
                      std::abs((a.fov - b.fov).value) / 2})};
}

/// The field of view that takes in `ratio` times as much.
inline Degrees zoomed(Degrees fov, double ratio) {
    return degreesFromRadians(2 * std::atan(std::tan(radians(fov) / 2) * ratio));
}

}  // namespace skyproof::sweep
