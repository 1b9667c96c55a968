// Models and buildings, posed and lit, as draw calls.
#pragma once

#include "frame/liquid_draws.hpp"
#include "frame/object_calls.hpp"
#include "frame/visible_objects.hpp"

namespace skyproof::frame {

/// Also adds the buildings' liquids to `liquids`.
ObjectDraws objectDraws(const VisibleObjects& sightings, const FrameInputs& inputs, std::vector<LiquidDraw>& liquids,
                        ObjectTable& objects);

}  // namespace skyproof::frame
