// From a time, a place and the weather to the value that a frame is drawn from.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include <skyproof/scene.hpp>
#include <skyproof/sky.hpp>

#include "assets/file_system.hpp"
#include "formats/tables.hpp"
#include "sky/light_tables.hpp"
#include "sky/profile.hpp"
#include "world/coordinates.hpp"

namespace skyproof::sky {

struct Submersion {
    formats::LiquidType liquid;
    Yards depth;
};

struct RoomFog {
    Colour colour{0};
    FogRange range;
};

/// The files of a model's textures, or none if the model is absent.
using TexturesOfModel = std::function<std::optional<std::vector<std::string>>(const std::string& model)>;

/// What the world says of the place where the eye is.
struct Surroundings {
    Map map;
    WorldPoint eye;
    world::Origin origin = world::Origin::MapCorner;
    Yards viewDistance{777};
    std::optional<Submersion> submersion;
    bool indoors = false;
    std::optional<RoomFog> roomFog;
    TexturesOfModel texturesOf;  ///< Without it there are no skyboxes.
};

/// The profiles of every root's settings file, the winning ones last. Throws DataError for a wrong one.
std::vector<MapProfile> loadMapProfiles(const assets::FileSystem& files);

/// A pure function. Without `tables`, `dbc` lighting falls back to `classic`. Throws InputError for an environment
/// whose numbers are out of range.
SkyFrame resolveSky(const Environment& environment, const Surroundings& around, const LightTables* tables,
                    const std::vector<MapProfile>& profiles = {});

}  // namespace skyproof::sky
