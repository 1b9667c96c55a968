// The camera that landmarks call for. Nothing is drawn.
#pragma once

#include <span>

#include "compare/reference.hpp"
#include "sweep/resection.hpp"

namespace skyproof::sweep {

/// A camera has six unknowns and a landmark gives two numbers, but three landmarks can fit several cameras exactly.
inline constexpr std::size_t kLandmarksForEye = 4;

/// The pose that fits the scorer's landmarks best from this eye. There must be a landmark.
Pose poseFromLandmarks(const compare::ReferenceScorer& scorer, WorldPoint eye, const Pose& start);

struct LandmarkFit {
    Camera camera;
    Uncertainty error;  ///< The standard error, if each landmark is picked to half a pixel.
};

/// The eye and pose that fit the landmarks best, solved from each of `eyes` in turn. There must be `kLandmarksForEye`.
LandmarkFit cameraFromLandmarks(const compare::ReferenceScorer& scorer, std::span<const WorldPoint> eyes,
                                const Pose& start);

}  // namespace skyproof::sweep
