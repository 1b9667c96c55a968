#include "sweep/landmarks.hpp"

#include <algorithm>
#include <cmath>

#include "sweep/simplex.hpp"

namespace skyproof::sweep {

Pose poseFromLandmarks(const compare::ReferenceScorer& scorer, WorldPoint eye, const Pose& start) {
    // One landmark says nothing of the field of view.
    const bool fovIsFree = scorer.landmarks().size() > 1;
    const auto allowed = [&](const Pose& pose) { return Pose{pose.yaw, pose.pitch, fovIsFree ? pose.fov : start.fov}; };
    const PoseCost cost = [&](const Pose& pose) { return std::pow(scorer.landmarkMiss(eye, allowed(pose)).value, 2); };
    // Facing a landmark puts the search in the right valley, however far off the start is.
    Pose pose = Pose::facing(scorer.landmarks().front().world - eye, start.fov);
    pose.yaw = start.yaw + Degrees{std::remainder((pose.yaw - start.yaw).value, 360)};
    for (const Degrees stride : {Degrees{10}, Degrees{1}}) pose = allowed(descend(cost, pose, stride, {1e-7}).pose);
    return pose;
}

LandmarkFit cameraFromLandmarks(const compare::ReferenceScorer& scorer, std::span<const WorldPoint> eyes,
                                const Pose& start) {
    constexpr double kPickedPixels = 0.5;
    constexpr int kSteps = 100;
    std::vector<Correspondence> points;
    for (const compare::Landmark& landmark : scorer.landmarks())
        points.push_back({landmark.world, landmark.pixel, glm::dmat2(1 / (kPickedPixels * kPickedPixels))});

    // No landmark is discounted: a wrong one is to show in the miss, and not to be dropped in silence.
    std::vector<Camera> cameras;
    for (const WorldPoint& eye : eyes) {
        const Camera facing{eye, poseFromLandmarks(scorer, eye, start), scorer.size()};
        cameras.push_back(resect(points, facing, kAnyCamera, kNoOutliers, kSteps));
    }
    const Camera best = std::ranges::min(
        cameras, {}, [&](const Camera& camera) { return scorer.landmarkMiss(camera.eye, camera.pose); });
    return {best, standardError(points, best)};
}

}  // namespace skyproof::sweep
