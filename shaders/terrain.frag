#include "common/light.glsl"
#include "common/output.glsl"

layout(binding = UNIT_TERRAIN_LAYERS) uniform sampler2DArray layers[4];
layout(binding = UNIT_TERRAIN_MAPS) uniform sampler2DArray blendMaps;
uniform float paintOver;  // 1 where each layer covers those before it, and 0 where the alphas are already weights.
uniform uint objectId;

#define VARYING in
#include "terrain_interface.glsl"

const float kInShadow = 0.7;
const float kUntextured = 0.5;

#if LAYERS > 0
const int kLayers = LAYERS;
#else
const int kLayers = 1;
#endif

float channelOf(vec4 texel, float channel) {
    return channel < 2.0 ? (channel < 1.0 ? texel.r : texel.g) : channel < 3.0 ? texel.b : channel < 4.0 ? texel.a : 0.0;
}

// The alphas of layers 1 to 3, and the shadow. Other chunks' maps may lie in the texel's other channels.
vec4 ownMaps() {
    vec4 maps = vec4(0.0);
#if LAYERS > 0
    vec4 texel = textureLod(blendMaps, vec3(cell / 8.0, mapLayer), 0.0);
    for (int alpha = 0; alpha < LAYERS - 1; ++alpha) maps[alpha] = channelOf(texel, mapChannels[alpha]);
    maps.a = channelOf(texel, mapChannels.a);
#endif
    return maps;
}

vec4 weightsOf(vec3 alphas) {
    vec3 uncovered = 1.0 - paintOver * alphas;
    vec3 weights = alphas * vec3(uncovered.y * uncovered.z, uncovered.z, 1.0);
    return vec4(max(1.0 - weights.x - weights.y - weights.z, 0.0), weights);
}

// A texture repeats once a cell. Its alpha is a specular mask, never transparency.
vec4 texelOf(sampler2DArray page, int layer) {
#if EFFECTS
    return texture(page, vec3(cell + vec2(scrollS[layer], scrollT[layer]), textureLayers[layer]));
#else
    return texture(page, vec3(cell, textureLayers[layer]));
#endif
}

mat4 texelsOfLayers() {
    mat4 texels = mat4(0.0);
#if LAYERS == 0
    texels[0].rgb = vec3(kUntextured);
#else
    texels[0] = texelOf(layers[0], 0);
#endif
#if LAYERS > 1
    texels[1] = texelOf(layers[1], 1);
#endif
#if LAYERS > 2
    texels[2] = texelOf(layers[2], 2);
#endif
#if LAYERS > 3
    texels[3] = texelOf(layers[3], 3);
#endif
    return texels;
}

// The layers under a light. `shade` is what the baked shadow leaves of it.
vec3 blended(mat4 texels, vec4 weights, vec3 lit, float shade) {
    vec3 sum = vec3(0.0);
    for (int layer = 0; layer < kLayers; ++layer) {
        vec3 onLayer = lit * shade;
#if EFFECTS && CLIENT_WORLD
        onLayer = mix(onLayer, vec3(shade), unlit[layer]);
#elif EFFECTS
        onLayer = mix(onLayer, tint, unlit[layer]);
#endif
        sum += weights[layer] * (texels[layer].rgb * onLayer);
    }
    return sum;
}

void main() {
    vec4 map = ownMaps();
    mat4 texels = texelsOfLayers();
    vec4 weights = weightsOf(map.rgb);
    float shadow = map.a * light.bakedShadow, shade = mix(1.0, kInShadow, shadow);
    vec3 colour = blended(texels, weights, litTint, shade);
#if SPECULAR
    colour += highlight * (dot(weights * glossy, transpose(texels)[3]) * (1.0 - shadow));
#endif
    emit(vec4(fogged(min(colour, 1.0), position), 1.0), objectId, 1.0);
#if SHADOWS
    vec3 sunlight = min(colour, 1.0) - min(blended(texels, weights, shadedTint, shade), 1.0);
    emitSunlight(vec4(sunlight * visibilityOf(position, length(position)), 0.0));
#endif
}
