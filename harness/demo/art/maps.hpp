// Each function adds a map, with its light and all that stands on it.
#pragma once

#include "demo/art/flora.hpp"
#include "demo/art/houses.hpp"
#include "demo/craft/atlas.hpp"

namespace skyproof::demo {

/// What the maps share.
struct Kit {
    Flora flora;
    Effects effects;
    Fabric fabric;
    Houses houses;
};

void addVale(Atlas& atlas, const Kit& kit, int tiles);
void addMesas(Atlas& atlas, const Kit& kit);
void addShards(Atlas& atlas, const Kit& kit);
void addFjord(Atlas& atlas, const Kit& kit);
void addUndercroft(Atlas& atlas, const Kit& kit);

/// Puts the village and its landmarks on the vale's land.
void settleVale(Land& land, Catalogue& files, const Kit& kit);

}  // namespace skyproof::demo
