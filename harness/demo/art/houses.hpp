#pragma once

#include "demo/art/building_materials.hpp"
#include "demo/art/effects.hpp"

namespace skyproof::demo {

/// The village's houses. Each has its floor at Z = 0 over a deep footing, and its door towards -Y.
struct Houses {
    Prop cottage, townhouse, longhouse, chapel;
    Prop inn;  ///< The only house with rooms. Doodad set 1 lays its tables, and set 2 fills it with barrels.
};

Houses addHouses(Catalogue& files, const BuildingMaterials& materials, const Effects& effects);

/// A window with shutters on a wall that faces `outwards`.
void addWindow(Group& group, const BuildingMaterials& materials, vec3 centre, vec2 outwards);

}  // namespace skyproof::demo
