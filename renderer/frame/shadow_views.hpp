#pragma once

#include <vector>

#include "frame/frame_inputs.hpp"

namespace skyproof::frame {

/// The views that a frame's shadow maps are drawn from: the cascades, nearest first, and then the map that tells water
/// whether the light that it mirrors is hidden. Empty if the frame has no cast shadows.
///
/// A map's scale does not depend on the pose, and its texels lie on a grid that is fixed in the world. So the edge of a
/// shadow stays where it is as the camera moves and turns.
std::vector<View> shadowViews(const FrameInputs& inputs);

/// The depth along the camera's axis at which a cascade ends.
Yards cascadeEnd(int cascade, const Quality& quality);

}  // namespace skyproof::frame
