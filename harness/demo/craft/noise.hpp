#pragma once

#include "demo/craft/maths.hpp"

namespace skyproof::demo {

/// Gradient noise, about -1 to 1, with features one unit apart. Each octave adds detail of half the size.
float noise(vec2 at, int seed, int octaves = 1);

/// Gradient noise that tiles over the unit square, with `cells` features along each side.
float tilingNoise(vec2 uv, glm::ivec2 cells, int seed, int octaves = 1);

/// Ridged noise, about 0 to 1: sharp crests and round valleys. Detail gathers on the crests, as erosion leaves it.
float ridges(vec2 at, int seed, int octaves);

/// The Voronoi cell that holds a point.
struct Cell {
    Random random;    ///< The same throughout the cell.
    vec2 fromCentre;  ///< In cells.
    float edge;       ///< 0 on the border, growing inwards.
};

/// Voronoi cells that tile over the unit square.
Cell tilingCell(vec2 uv, glm::ivec2 cells, int seed);

}  // namespace skyproof::demo
