#pragma once

#include <skyproof/units.hpp>

namespace skyproof::sky {

/// sRGB's transfer function and its inverse.
glm::vec3 linearFromColour(const Colour& colour);
Colour colourFromLinear(const glm::vec3& linear);

/// The colour of a black body, with its brightest channel at 1.
Colour colourFromKelvin(double kelvin);

/// The colour scaled so that its brightest channel is 1. Black gives white.
Colour hueOf(const Colour& colour);
/// Luma with the weights of Rec. 601.
float lumaOf(const Colour& colour);

}  // namespace skyproof::sky
