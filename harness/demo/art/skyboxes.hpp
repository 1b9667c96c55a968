// Each function adds a sky's model, and returns its file's name.
#pragma once

#include "demo/craft/catalogue.hpp"

namespace skyproof::demo {

/// Stars, a nebula and a ringed planet, to be drawn over the dome.
std::string addStarrySky(Catalogue& files);
/// A closed dome of burning cloud, which fades into `horizon`.
std::string addEmberSky(Catalogue& files, Colour horizon);
/// Curtains of light in the north. Its one sequence spans the day, and shows them by night alone.
std::string addAurora(Catalogue& files);

}  // namespace skyproof::demo
