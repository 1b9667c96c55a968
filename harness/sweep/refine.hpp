// Finds a reference's pose with few drawings. Six of them show everything around the eye, and a homography turns those
// into any pose's picture; only the last few candidates are drawn again, in more detail.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include <skyproof/capture.hpp>

#include "compare/reference.hpp"
#include "sweep/simplex.hpp"

namespace skyproof::sweep {

struct DrawRequest {
    bool depth = false;
    bool withoutDoodads = false;
};

/// Gives a camera's settled picture. It is called on the thread that calls `refine`.
using Draw = std::function<Capture(const Camera&, DrawRequest)>;

/// How far from a start the search looks, in each of yaw, pitch and the field of view.
inline constexpr Degrees kSearchReach{20};

struct Refinement {
    Pose best;
    /// The local minima that the search found, best first, all scored at one level of detail.
    std::vector<ScoredPose> finalists;
};

/// Searches around `starts`, which must not be empty. Where they are too many or too close, the earlier ones are used.
Refinement refine(const compare::ReferenceScorer& scorer, WorldPoint eye, std::span<const Pose> starts,
                  const Draw& draw);

/// The first half of `refine`: a few likely poses, best first, each good to about a degree. Needs a screenshot.
std::vector<ScoredPose> roughPoses(const compare::ReferenceScorer& scorer, WorldPoint eye, std::span<const Pose> starts,
                                   const Draw& draw);

/// The camera whose picture has just the detail that a level uses, and takes in `margin` times as much as the pose.
Camera cameraForLevel(const compare::StructureMatcher& matcher, int level, WorldPoint eye, const Pose& pose,
                      double margin = 1);

}  // namespace skyproof::sweep
