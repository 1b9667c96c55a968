// Things that burn, drift and move by themselves.
#pragma once

#include "demo/craft/props.hpp"

namespace skyproof::demo {

struct Effects {
    std::string glow;  ///< A soft white spot that fades to clear black.
    Prop flames, campfire, smoke, wisps;
};

Effects addEffects(Catalogue& files);

/// A deer with two layers to choose from, which stands, walks, runs and grazes.
void addDeer(Catalogue& files);

}  // namespace skyproof::demo
