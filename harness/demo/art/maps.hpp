// Each function adds a map, with its light and all that stands on it.
#pragma once

#include "demo/art/flora.hpp"
#include "demo/art/houses.hpp"
#include "demo/craft/atlas.hpp"

namespace skyproof::demo {

/// What the maps share.
struct SharedAssets {
    Flora flora;
    Effects effects;
    BuildingMaterials materials;
    Houses houses;
};

void addVale(Atlas& atlas, const SharedAssets& shared, int tiles);
void addMesas(Atlas& atlas, const SharedAssets& shared);
void addShards(Atlas& atlas, const SharedAssets& shared);
void addFjord(Atlas& atlas, const SharedAssets& shared);
void addUndercroft(Atlas& atlas, const SharedAssets& shared);

/// Puts the village and its landmarks on the vale's land.
void settleVale(Land& land, Catalogue& files, const SharedAssets& shared);

}  // namespace skyproof::demo
