#pragma once

#include <skyproof/image.hpp>

#include "compare/flip.hpp"

namespace skyproof::compare {

/// From black at 0, through purple, red and orange, to pale yellow at 1. Lightness rises all the way.
Rgb8 heatColour(float value);

Image heatMap(const ErrorMap& errors);

}  // namespace skyproof::compare
