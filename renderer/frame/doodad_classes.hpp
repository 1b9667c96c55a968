#pragma once

#include <skyproof/scene.hpp>

namespace skyproof::frame {

/// A doodad's opacity in the client: 1 near by, and falling to 0 at the range of its size class. `size` is the longest
/// side of its box in world space, and `distance` is to that box's centre.
float doodadOpacity(Yards size, Yards distance, const Quality& quality);

}  // namespace skyproof::frame
