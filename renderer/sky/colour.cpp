#include "sky/colour.hpp"

#include <algorithm>
#include <cmath>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

namespace skyproof::sky {

glm::vec3 linearFromColour(const Colour& colour) {
    const auto decode = [](float v) { return v <= 0.04045F ? v / 12.92F : std::pow((v + 0.055F) / 1.055F, 2.4F); };
    return {decode(colour.r), decode(colour.g), decode(colour.b)};
}

Colour colourFromLinear(const glm::vec3& linear) {
    const auto encode = [](float v) { return v <= 0.0031308F ? v * 12.92F : 1.055F * std::pow(v, 1 / 2.4F) - 0.055F; };
    return {encode(linear.r), encode(linear.g), encode(linear.b)};
}

// Tanner Helland's fit to Mitchell Charity's table of black bodies, in bytes against hundreds of kelvin.
Colour colourFromKelvin(double kelvin) {
    const double t = std::clamp(kelvin, 1000.0, 40000.0) / 100;
    const glm::dvec3 bytes =
        t <= 66
            ? glm::dvec3(255, 99.4708 * std::log(t) - 161.1196, t <= 19 ? 0 : 138.5177 * std::log(t - 10) - 305.0448)
            : glm::dvec3(329.6987 * std::pow(t - 60, -0.133205), 288.1222 * std::pow(t - 60, -0.075515), 255);
    return glm::clamp(bytes / 255.0, 0.0, 1.0);
}

Colour hueOf(const Colour& colour) {
    // Adding one 8-bit step avoids dividing by zero.
    const Colour lifted = colour + 1 / 255.0F;
    return lifted / std::max({lifted.r, lifted.g, lifted.b});
}

float lumaOf(const Colour& colour) {
    return glm::dot(colour, Colour(0.299F, 0.587F, 0.114F));
}

}  // namespace skyproof::sky
