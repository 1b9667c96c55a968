// The three ways to fill a Light. None of them sets its direction, which comes from the sky's model.
#pragma once

#include <optional>
#include <vector>

#include <skyproof/sky.hpp>

#include "sky/light_tables.hpp"
#include "world/coordinates.hpp"

namespace skyproof::sky {

/// Interpolates every colour and number of two lights. The direction is taken from `to`.
Light mixLights(const Light& from, const Light& to, float share);

Light classicLight(Hour hour, const Weather& weather);

/// `moonFullness` is the lit share of the White Lady's disc. The shadow flags are left unset.
Photometry photometryAt(Hour hour, const Weather& weather, const Gradients& replacements, double moonFullness);

/// Fog and precipitation leave the fog's range alone.
Light physicalLight(Hour hour, const Weather& weather, const Gradients& replacements, const Photometry& photometry);

struct TableQuery {
    std::optional<MapId> map;
    WorldPoint eye;
    world::Origin origin = world::Origin::MapCorner;
    Hour hour;
    float precipitation = 0;
    Yards viewDistance{777};
    bool underWater = false;
    std::optional<LightParamsId> liquidParams;  ///< Replaces all of the map's lights, if the tables have it.
};

struct TableLight {
    Light light;
    std::vector<Skybox> skyboxes;  ///< In the order in which their lights were blended.
};

/// Throws DataError if the map has no default light and the tables have no light 1 to stand in.
TableLight tableLight(const LightTables& tables, const TableQuery& query);

}  // namespace skyproof::sky
