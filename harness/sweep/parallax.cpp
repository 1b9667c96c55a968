#include "sweep/parallax.hpp"

#include "sweep/alignment.hpp"
#include "sweep/eye_search.hpp"
#include "sweep/landmarks.hpp"

namespace skyproof::sweep {
namespace {

/// An eye that is off by less than this is as good as a search would find.
constexpr Yards kLeastParallax{0.5};

std::optional<WorldPoint> eyeOfPatches(const compare::StructureMatcher& matcher, const Camera& camera,
                                       const Capture& drawn) {
    // A free eye always gathers a few more chance matches than a fixed one.
    constexpr double kClearGain = 1.15;
    constexpr std::size_t kClearlyMorePatches = 10;
    const PatchMatches matches(matcher, matcher.levelWith(kApproachSamples), drawn, camera, kLongestStep);
    const Alignment fixed = matches.bestCameraAtSameEye(), moved = matches.bestCamera();
    if (moved.support < fixed.support * kClearGain || moved.agreeing < fixed.agreeing + kClearlyMorePatches) return {};
    return moved.camera.eye;
}

std::optional<WorldPoint> eyeOfMissedLandmarks(const compare::ReferenceScorer& scorer, const Camera& camera) {
    // Landmarks that are picked with care miss by less than this.
    constexpr Degrees kCarefulMiss{0.2};
    // Freeing the eye seldom divides the miss of carelessly picked landmarks by this much.
    constexpr double kClearDrop = 4;
    const Degrees fixed = scorer.landmarkMiss(camera.eye, poseFromLandmarks(scorer, camera.eye, camera.pose));
    const Camera moved =
        cameraFromLandmarks(scorer, startingEyes({camera.eye, kUsualReach}, camera.pose), camera.pose).camera;
    if (fixed < kCarefulMiss || fixed < scorer.landmarkMiss(moved.eye, moved.pose) * kClearDrop) return {};
    return moved.eye;
}

}  // namespace

std::optional<Yards> parallaxOf(const compare::ReferenceScorer& scorer, const Camera& camera, const Capture& drawn) {
    std::optional<WorldPoint> eye;
    if (scorer.landmarks().size() >= kLandmarksForEye) eye = eyeOfMissedLandmarks(scorer, camera);
    if (!eye && scorer.structure()) eye = eyeOfPatches(*scorer.structure(), camera, drawn);
    const Yards off{glm::length(eye.value_or(camera.eye) - camera.eye)};
    return off > kLeastParallax ? std::optional(off) : std::nullopt;
}

}  // namespace skyproof::sweep
