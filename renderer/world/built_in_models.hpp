// Models that need no file.
#pragma once

#include "world/model.hpp"

namespace skyproof::world {

/// The sign of a spawn point: an unlit pin 2.4 yards tall that stands on its tip, with a nose
/// that points along +X.
Model markerModel();

/// What stands where a model or a building is absent: an unlit cube 2 yards a side that rests on its origin.
Model placeholderModel();

}  // namespace skyproof::world
