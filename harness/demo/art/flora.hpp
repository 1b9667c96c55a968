// Plants and rocks.
#pragma once

#include "demo/craft/props.hpp"

namespace skyproof::demo {

struct Flora {
    Prop oak, birch, maple, blossom, fir, snowyFir, bush, flowers;
    Prop palm, cactus, mushroom, crystal, boulder, sandstone;
    std::string sheen;  ///< The texture that shiny things reflect.
};

Flora addFlora(Catalogue& files);

}  // namespace skyproof::demo
