// The sky and the light: what is asked for, and the plain value that it resolves to.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include <skyproof/units.hpp>

namespace skyproof {

/// The time, the weather and the choice of light.
struct Environment {
    GameTime gameTime{720};
    double secondsPerDay = 1440;
    std::optional<Hour> timeOfDay;
};

struct Light {
    Colour direct{0}, ambient{0}, fog{0};
    glm::vec3 towardLight{0, 0, 1};
    Yards fogStart, fogEnd;  ///< The light's own, before the view distance cuts them.
    float fogExponent = 1;
    std::array<Colour, 5> sky{};  ///< Zenith first.
    float cloudDensity = 0;
    glm::vec4 oceanShallow{0}, oceanDeep{0}, riverShallow{0}, riverDeep{0};  ///< Colour and opacity.
};

/// Everything that a frame needs to know of the sky.
struct SkyFrame {
    GameTime gameTime;
    Hour hour;
    Light light;
};

}  // namespace skyproof
