// What object.vert hands to object.frag. Each defines VARYING first, as `out` or `in`.
//
// Apart from fog, each variant but CLUTTER draws what GENERAL would:
//   WALL     a building's opaque surface           POSED    bones, moving textures or a sphere map
//   KEYED    with holes where the alpha is low     BLENDED  one texture that leaves no depth
//   GENERAL  any material                          none     a model's opaque surface, at rest
//   CLUTTER  grass and pebbles, lit as the ground is
#include "objects/modes.h"

// Fog is worked out at the vertices, as the game does, except for walls, which may be as long as the fog is deep.
#define FOG_PER_PIXEL (WALL || GENERAL)

flat VARYING uint objectId;
VARYING vec2 firstUv;
flat VARYING float firstLayer;

#if BLENDED || GENERAL
VARYING vec4 litColour;
flat VARYING ivec4 firstStage;  // Layer, combiner, coordinates, clamps.
flat VARYING int blendMode;
flat VARYING vec2 opacityAndFade;
VARYING float towardWater;  // 0 at the eye's height, and 1 at the waterline.
#else
VARYING vec3 litColour;
#endif

#if FOG_PER_PIXEL
VARYING vec3 position;
flat VARYING float fogShare;
#elif BLENDED
VARYING vec4 fog;  // Its colour, and how much shows through it.
#else
VARYING vec3 fog;  // What it adds. It has already dimmed litColour.
#endif

#if GENERAL
VARYING vec3 secondUvAndMix;
flat VARYING ivec4 secondStage;
#endif

#if CLUTTER
VARYING float fade;
#endif

// Blended surfaces and clutter come after the shadows are drawn, and take theirs at the vertices.
#define SHADED_PER_PIXEL (SHADOWS && !BLENDED && !CLUTTER)

#if SHADED_PER_PIXEL
VARYING vec3 shadedColour;  // `litColour` without the direct light.
#endif
