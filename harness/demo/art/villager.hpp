#pragma once

#include "demo/craft/catalogue.hpp"

namespace skyproof::demo {

/// Adds a character's model, what he may wear and carry, and the tables that give each creature and object its id.
///
/// | Display | Is | Object | Is |
/// |---|---|---|---|
/// | 1, 2 | the red deer, and a larger white one | 1 | a lantern on a post |
/// | 3 | a farmer in boots and a straw hat | | |
/// | 4 | an elder in a robe and a cape | | |
void addVillagers(Catalogue& files);

}  // namespace skyproof::demo
