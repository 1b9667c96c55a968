#pragma once

#include "demo/craft/maths.hpp"

namespace skyproof::demo {

/// Gradient noise, about -1 to 1, with features one unit apart. Each octave adds detail of half the size.
float noise(vec2 at, int seed, int octaves = 1);

/// The same over a unit square that repeats, with `cells` features along each side.
float tilingNoise(vec2 uv, glm::ivec2 cells, int seed, int octaves = 1);

/// Sharp crests and round valleys, about 0 to 1. Detail gathers on the crests, as erosion leaves it.
float ridges(vec2 at, int seed, int octaves);

/// The cell of a scatter of points that holds a place.
struct Cell {
    Random random;    ///< The same throughout the cell.
    vec2 fromCentre;  ///< In cells.
    float edge;       ///< 0 on the border, growing inwards.
};

/// Cells over a unit square that repeats.
Cell tilingCell(vec2 uv, glm::ivec2 cells, int seed);

}  // namespace skyproof::demo
