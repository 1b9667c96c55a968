// Textures for the ground. Each repeats, and runs from a dark colour to a light one.
#pragma once

#include "demo/craft/catalogue.hpp"

namespace skyproof::demo {

using GroundPainter = Canvas (*)(Colour dark, Colour light);

Canvas grass(Colour dark, Colour light);
Canvas leafLitter(Colour dark, Colour light);
Canvas gravel(Colour dark, Colour light);
Canvas crag(Colour dark, Colour light);
Canvas drifts(Colour dark, Colour light);
Canvas cracks(Colour dark, Colour light);

/// Adds a ground texture, and returns its name. Colours are 0xRRGGBB.
std::string addGround(Catalogue& files, const std::string& name, GroundPainter painter, u32 dark, u32 light,
                      Encoding encoding = Encoding::Dxt1);

/// LiquidType.dbc, and the frames of each liquid's animation.
void addLiquids(Catalogue& files);

}  // namespace skyproof::demo
