// Where the sun and the moons are, and what else follows from the hour and the profile alone.
#pragma once

#include <vector>

#include <skyproof/sky.hpp>

#include "sky/profile.hpp"

namespace skyproof::sky {

/// The sun's direction, size and intensity. Its colours are left unset, since they come from the light.
Sun sunAt(const Profile& profile, Hour hour);

/// How many times each moon has gone through its phases, in the order of `MoonId`.
using MoonCycles = std::array<double, kMoonNames.size()>;
MoonCycles moonCyclesAfterDays(double days);
/// Cycles of a few minutes, for development without server time, where a month would be too long to wait.
MoonCycles moonCyclesOnPath(GameTime pathTime);
std::vector<Moon> moonsAt(const Profile& profile, Hour hour, const MoonCycles& cycles);

/// The direction that surfaces are shaded from. It is never below the horizon.
glm::vec3 towardLightAt(const Profile& profile, Hour hour);

/// The stars' intensity in a clear sky.
float starlightAt(SkyModel model, Hour hour);
/// How brightly buildings' windows are lit, from 0 to 1.
float nightGlowAt(SkyModel model, Hour hour);

glm::mat3 worldFromSkyAt(const Profile& profile, GameTime time);

/// The client draws its discs on squares that are 12 units from the eye.
Degrees angleOfPaintedSquare(double side);
/// How wide the square is that the client draws its sun on.
Degrees paintedSunSide(Hour hour);
/// A moon as the client draws it: always full, and as wide as its texture's square. On the client's paths, the second
/// moon keeps a cycle of its own.
Moon paintedMoon(Moon moon, MoonId id, const Profile& profile, Hour hour, double days);

}  // namespace skyproof::sky
