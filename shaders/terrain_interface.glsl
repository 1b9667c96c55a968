// What terrain.vert hands to terrain.frag. Each defines VARYING first, as `out` or `in`.
VARYING vec3 position;
VARYING vec3 litTint;
VARYING vec2 cell;
flat VARYING vec4 textureLayers;
flat VARYING float mapLayer;
flat VARYING vec4 mapChannels;  // world::BlendSlot

#if EFFECTS
VARYING vec3 tint;
flat VARYING vec4 unlit, scrollS, scrollT;
#endif

#if SHADOWS
VARYING vec3 shadedTint;  // `litTint` without the direct light.
#endif

#if SPECULAR
VARYING vec3 highlight;
flat VARYING vec4 glossy;
#endif
