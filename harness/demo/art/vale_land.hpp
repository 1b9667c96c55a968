// The terrain of map 0: a river comes down from a mountain lake in the east, passes a village at the origin, and meets
// the sea in the west, where the sun sets. Farther out, hills, ranges and forests go on to the map's edge.
#pragma once

#include "demo/craft/land.hpp"

namespace skyproof::demo::vale {

constexpr vec2 kSquare{79.17F, 45.83F};  ///< The village square, centred on cells that a terrain hole can remove.
constexpr vec2 kInn{108, 42};
constexpr vec2 kMill{168, -42};
constexpr vec2 kLighthouse{300, 440};
constexpr vec2 kCamp{-92, 120};
constexpr vec2 kStoneRing{-300, -110};

enum Covers { kGrass, kForestFloor, kWheat, kEarth, kRock, kSnow };

float height(vec2 at);
Surface surface(const Site& site);
WaterTable water(vec2 at);

/// How deep in a forest a place lies: 0 on its edge, and 1 or more well inside.
float woodland(const Site& site);
/// Whether flowers may grow here: it is not water, beach, road, field or floor.
bool isGreen(const Site& site);
/// Whether larger plants may grow here: it is green, and clear of the village and the landmarks.
bool isWild(const Site& site);

}  // namespace skyproof::demo::vale
