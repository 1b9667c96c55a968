// Models that need no file.
#pragma once

#include "world/model.hpp"

namespace skyproof::world {

/// The marker of a spawn point: an unlit pin 2.4 yards tall that stands on its tip, with a nose along +X.
Model markerModel();

/// The placeholder for an absent model or building: an unlit cube 2 yards a side that rests on its origin.
Model placeholderModel();

}  // namespace skyproof::world
