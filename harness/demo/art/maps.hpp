// Each function adds a map, with its light and all that stands on it.
#pragma once

#include "demo/craft/atlas.hpp"

namespace skyproof::demo {

void addVale(Atlas& atlas, int tiles);

}  // namespace skyproof::demo
