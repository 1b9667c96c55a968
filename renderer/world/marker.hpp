#pragma once

#include "world/model.hpp"

namespace skyproof::world {

/// The sign of a spawn point, which needs no file: an unlit pin 2.4 yards tall that stands on its tip, with a nose
/// that points along +X.
Model markerModel();

}  // namespace skyproof::world
