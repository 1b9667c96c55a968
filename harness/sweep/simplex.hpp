#pragma once

#include <functional>

#include <skyproof/camera.hpp>

namespace skyproof::sweep {

struct ScoredPose {
    Pose pose;
    double score = 0;
};

using PoseCost = std::function<double(const Pose&)>;

/// Walks downhill from a pose by the simplex method of Nelder and Mead (1965), which needs no derivatives. It starts
/// with steps of `stride`, and ends when they are shorter than `precision`. Poses stay within a camera's limits.
ScoredPose descend(const PoseCost& cost, const Pose& start, Degrees stride, Degrees precision);

}  // namespace skyproof::sweep
