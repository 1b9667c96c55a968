#include "common/light.glsl"
#include "common/output.glsl"

layout(binding = UNIT_TERRAIN_LAYERS) uniform sampler2DArray layers[4];
layout(binding = UNIT_TERRAIN_MAPS) uniform sampler2DArray blendMaps;  // The alphas of layers 1 to 3, and the shadow.
uniform float paintOver;  // 1 where each layer covers those before it, and 0 where the alphas are already weights.
uniform uint objectId;

in vec3 position;
in vec3 litTint;
in vec2 cell;
flat in vec4 textureLayers;
flat in float mapLayer;
#if EFFECTS
in vec3 tint;
flat in vec4 unlit, scrollS, scrollT;
#endif

const float kInShadow = 0.7;
const float kUntextured = 0.5;

vec4 weightsOf(vec3 alphas) {
    vec3 uncovered = 1.0 - paintOver * alphas;
    vec3 weights = alphas * vec3(uncovered.y * uncovered.z, uncovered.z, 1.0);
    return vec4(max(1.0 - weights.x - weights.y - weights.z, 0.0), weights);
}

// A texture repeats once a cell. Its alpha is a specular mask, never transparency.
vec3 shaded(sampler2DArray page, int layer, vec3 lit) {
#if EFFECTS
    vec2 scrolled = cell + vec2(scrollS[layer], scrollT[layer]);
    return texture(page, vec3(scrolled, textureLayers[layer])).rgb * mix(lit, tint, unlit[layer]);
#else
    return texture(page, vec3(cell, textureLayers[layer])).rgb * lit;
#endif
}

void main() {
#if LAYERS == 0
    vec3 colour = kUntextured * litTint;
#else
    vec4 map = textureLod(blendMaps, vec3(cell / 8.0, mapLayer), 0.0);
    vec4 weights = weightsOf(map.rgb);
    vec3 lit = litTint * mix(1.0, kInShadow, map.a);
    vec3 colour = weights[0] * shaded(layers[0], 0, lit);
#endif
#if LAYERS > 1
    colour += weights[1] * shaded(layers[1], 1, lit);
#endif
#if LAYERS > 2
    colour += weights[2] * shaded(layers[2], 2, lit);
#endif
#if LAYERS > 3
    colour += weights[3] * shaded(layers[3], 3, lit);
#endif
    emit(vec4(fogged(min(colour, 1.0), position), 1.0), objectId, 1.0);
}
