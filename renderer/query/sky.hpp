#pragma once

#include <skyproof/sky.hpp>

#include "query/lookup.hpp"

namespace skyproof::query {

/// Gathers what the world knows of the eye's place, and resolves the sky there. It is cheap enough for every frame: of
/// the buildings, it reads only those whose stored bounds hold the eye.
SkyFrame skyAt(Lookup& lookup, const Scene& scene, const Environment& environment, const WorldPoint& eye);

}  // namespace skyproof::query
