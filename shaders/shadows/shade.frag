// Takes the sunlight from the solid world wherever a shadow falls. With TRACES, writes the id of what casts it instead.
#include "common/colour.glsl"
#include "common/output.glsl"
#include "shadows/maps.glsl"
#include "shadows/receiver.glsl"

layout(binding = UNIT_SCENE_SUNLIGHT) uniform sampler2D sceneSunlight;

#if TRACES
layout(binding = UNIT_SHADOW_IDS) uniform sampler2D casterIds;

// Of the four texels that the filter reads, the one that hides most of the light.
vec4 casterAt(vec3 at) {
    vec2 size = vec2(textureSize(casterIds, 0)), texel = at.xy * size - 0.5;
    vec4 caster = vec4(0.0);
    float most = 0.0;
    for (int corner = 0; corner < 4; ++corner) {
        vec2 centre = floor(texel) + vec2(corner & 1, corner >> 1), weights = 1.0 - abs(texel - centre);
        float hides = weights.x * weights.y * (1.0 - textureLod(shadowDepths, vec3((centre + 0.5) / size, at.z), 0.0));
        if (hides > most) caster = texelFetch(casterIds, ivec2(centre), 0);
        most = max(most, hides);
    }
    return caster;
}
#endif

void main() {
    vec4 sunlight = texelFetch(sceneSunlight, ivec2(gl_FragCoord.xy), 0);
    // A pixel's samples look half a texel to either side, so that their mean is a wider filter than one tap.
    vec2 offset = shadows.spread * (vec2(ivec2(gl_FragCoord.xy) & 1) * 2.0 - 1.0);
    vec3 at = inCascades(receiver()) + vec3(offset, 0.0);
    float shadow = 1.0 - textureLod(shadowDepths, at, 0.0);
#if TRACES
    if (shadow * max(brightnessOf(sunlight.rgb), sunlight.a) < kNoticeable) discard;
    emit(casterAt(at), 0u, 0.0);
#else
    emit(vec4(shadow * sunlight.rgb, 0.0), 0u, 0.0);
#endif
}
