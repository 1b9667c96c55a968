// Textures of leaves and bark.
#pragma once

#include "demo/craft/canvas.hpp"
#include "demo/craft/mesh.hpp"

namespace skyproof::demo {

/// Models have no vertex colours, so a crown is shaded by choosing among four clumps of leaves, from dark to light.
Canvas leafClumps(Colour dark, Colour light);
Patch clumpPatch(float brightness);

/// One whorl of a conifer's boughs, seen from above.
Canvas firBoughs(Colour dark, Colour light);
/// A leaf that runs from the bottom to the top.
Canvas palmFrond();
Canvas wildFlowers();
Canvas bark(Colour dark, Colour light, glm::ivec2 grain);
/// A mushroom's cap, from its tip at the top of the texture to its gills.
Canvas mushroomCap();

}  // namespace skyproof::demo
