// From a time, a place and the weather to the value that a frame is drawn from.
#pragma once

#include <optional>
#include <vector>

#include <skyproof/scene.hpp>
#include <skyproof/sky.hpp>

#include "assets/loader.hpp"
#include "formats/tables.hpp"
#include "sky/light_tables.hpp"
#include "sky/profile.hpp"
#include "sky/skyboxes.hpp"
#include "world/coordinates.hpp"
#include "world/interior.hpp"

namespace skyproof::sky {

/// The liquid that holds a point.
struct Submersion {
    formats::LiquidType type;
    Yards depth;  ///< Below the surface.
};

/// Which of the sun and the moons are drawn with the client's textures.
struct PaintedBodies {
    bool sun = false;
    std::array<bool, kMoonNames.size()> moons{};
};

/// Facts about the place where the eye is, which the sky depends on.
struct Surroundings {
    Map map;
    WorldPoint eye;
    world::Origin origin = world::Origin::MapCorner;
    Yards viewDistance{777};
    std::optional<Submersion> submersion;
    std::optional<world::Interior> interior;
    StarsOfModel hasStars;                   ///< If this is empty, no skybox is chosen.
    std::optional<PaintedBodies> clientSky;  ///< Set if the sky follows the client's rules.
};

/// The profiles from every root's settings file, in rising priority. Returns none if one of the files is invalid.
std::optional<std::vector<MapProfile>> loadMapProfiles(assets::Loader& loader);

/// A pure function. Without `tables`, `dbc` lighting falls back to `classic`. Throws InputError for an environment
/// whose numbers are out of range.
SkyFrame resolveSky(const Environment& environment, const Surroundings& around, const LightTables* tables,
                    const std::vector<MapProfile>& profiles = {});

}  // namespace skyproof::sky
