// Finds the eye of a screenshot or of landmarks, as well as the pose. From one starting eye after another it looks for
// the pose as if that eye were right, and then lets the screenshot's patches pull the camera to where they agree.
#pragma once

#include <string>

#include "sweep/refine.hpp"

namespace skyproof::sweep {

/// A reach that takes in the client's camera, zoomed out as far as it goes by default, from the character's feet.
inline constexpr Yards kUsualReach{20};

/// The eyes within `reach` of a centre, which is usually where a character stood.
struct EyeBounds {
    WorldPoint centre;
    Yards reach;
};

struct FoundEye {
    WorldPoint eye;
    Pose pose;
    std::string doubt;  ///< Why the eye is not to be trusted; empty if it is.
};

/// Where a search starts, in order: the line behind a character who stands at the centre and is seen in this pose, and
/// then all around.
std::vector<WorldPoint> startingEyes(const EyeBounds& bounds, const Pose& pose);

/// Searches around `starts`, as `refine` does; `likeliest` is the pose that the line behind the character follows. The
/// scorer needs a screenshot, or `kLandmarksForEye` landmarks.
FoundEye searchEye(const compare::ReferenceScorer& scorer, const EyeBounds& bounds, const Pose& likeliest,
                   std::span<const Pose> starts, const Draw& draw);

}  // namespace skyproof::sweep
