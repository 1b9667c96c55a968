// The light of each map.
#pragma once

#include "demo/craft/climate.hpp"

namespace skyproof::demo {

Climate temperateClimate();
Climate desertClimate();
Climate alienClimate();
Climate polarClimate();

}  // namespace skyproof::demo
