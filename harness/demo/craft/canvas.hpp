// Pictures that are painted by formula and by brush.
#pragma once

#include <functional>

#include <skyproof/image.hpp>

#include "demo/craft/maths.hpp"

namespace skyproof::demo {

/// Red, green, blue and alpha, not premultiplied.
using Canvas = Raster<vec4>;

/// Colours each texel by its centre, from (0, 0) at the top left to (1, 1).
Canvas painted(Size size, const std::function<vec4(vec2 uv)>& colourAt);

/// A leaf-shaped brush stroke. Positions and widths are fractions of the canvas, and wrap at its edges.
struct Stroke {
    vec2 from, to;
    float width = 0;
    Colour root{}, tip{};
    float opacity = 1;
};

void paint(Canvas& canvas, const Stroke& stroke);

inline vec4 opaque(Colour colour) {
    return {colour, 1};
}

}  // namespace skyproof::demo
