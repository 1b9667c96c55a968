// How a material's textures make its colour.
#include "objects/mip_level.glsl"
#include "objects/modes.h"

// Samples through a repeating sampler as a clamping one would, by keeping half a texel of the coarser level away from
// the edge. A sampler for each way of wrapping two textures would be sixteen times the states to warm up.
vec4 sampleStage(sampler2DArray page, ivec4 stage, vec2 uv) {
    vec2 size = vec2(textureSize(page, 0).xy);
    float level = 0.5 * log2(footprintSquared(uv, size));
    vec2 margin = min(0.5 * exp2(ceil(level)) / size, 0.5);
    bvec2 clamps = notEqual(ivec2(stage.w) & ivec2(CLAMPS_U, CLAMPS_V), ivec2(0));
    return textureLod(page, vec3(mix(uv, clamp(uv, margin, 1.0 - margin), clamps), float(stage.x)), level);
}

vec4 combine(int how, vec4 colour, vec4 texel) {
    if (how == COMBINE_OPAQUE) return vec4(colour.rgb * texel.rgb, colour.a);
    if (how == COMBINE_MOD) return colour * texel;
    if (how == COMBINE_DECAL) return vec4(mix(colour.rgb, texel.rgb, colour.a), colour.a);
    if (how == COMBINE_ADD) return colour + texel;
    if (how == COMBINE_MOD_2X) return 2.0 * colour * texel;
    if (how == COMBINE_FADE) return vec4(mix(texel.rgb, colour.rgb, colour.a), colour.a);
    if (how == COMBINE_MOD_2X_NO_ALPHA) return vec4(2.0 * colour.rgb * texel.rgb, colour.a);
    if (how == COMBINE_ADD_NO_ALPHA) return vec4(colour.rgb + texel.rgb, colour.a);
    return colour;
}

// A building's second texture also draws on the first one's texel, whose alpha is then a mask for reflections.
vec4 combineBoth(ivec2 how, vec4 lit, vec4 first, vec4 second, float firstShare) {
    vec4 colour = combine(how.x, lit, first);
    if (how.y == COMBINE_REFLECT) return colour + vec4(second.rgb * first.a, 0.0);
    if (how.y == COMBINE_REFLECT_METAL) return colour + vec4(first.rgb * first.a * second.rgb, 0.0);
    if (how.y == COMBINE_MIX_LAYERS) return lit * mix(second, first, firstShare);
    return combine(how.y, colour, second);
}
