#pragma once

#include <skyproof/image.hpp>

#include "compare/flip.hpp"

namespace skyproof::compare {

/// Maps 0 to black, through purple, red and orange, and 1 to pale yellow. Lightness rises all the way.
Rgb8 heatColour(float value);

Image heatMap(const ErrorMap& errors);

}  // namespace skyproof::compare
