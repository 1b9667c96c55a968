#include "common/camera.glsl"
#include "objects/fog.glsl"
#include "objects/lighting.glsl"
#include "objects/pose.glsl"
#include "objects/snap.glsl"
#include "shadows/maps.glsl"
#define VARYING out
#include "objects/interface.glsl"

// A model's layers may go through different variants, and must meet at exactly the same depth.
invariant gl_Position;

void main() {
    vec3 local = restPosition, normal = restNormalAndMix.xyz;
#if POSED
    if (firstBone != 0u) {
        mat3x4 skin = skinRows();
        local = vec4(local, 1.0) * skin;
        normal = vec4(normal, 0.0) * skin;
    }
#endif
    vec3 relative = vec4(local, 1.0) * relativeRows;
    normal = vec4(normal, 0.0) * relativeRows;
    normal *= inversesqrt(max(dot(normal, normal), 1e-12));
#if CLUTTER
    normal = groundNormal;
    // The client goes by view depth alone, which in a wide view would reach beyond the clutter that is loaded.
    float away = max(dot(relative, camera.forward), 0.7 * length(relative)) / CLUTTER_YARDS;
    fade = clamp((1.0 - away) / 0.15, 0.0, 1.0);
#endif
    gl_Position = offPixelCentres(camera.clipFromRelative * vec4(relative, 1.0));

    objectId = modesStagesAndId.w;
    firstLayer = float(stage0.x);
#if POSED
    firstUv = coordinates(0u, int(stage0.z), relative, normal);
#else
    firstUv = uvSets.xy;
#endif

    vec3 fromLamps = lampLight(lampSlots, relative, normal);
#if SHADED_PER_PIXEL
    vec4 lit = surfaceColour(normal, 1.0, fromLamps);
    shadedColour = surfaceColour(normal, 0.0, fromLamps).rgb;
#else
    vec4 lit = surfaceColour(normal, sunAt(relative), fromLamps);
#endif

#if BLENDED || GENERAL
    // Moving the depth to either end of its range does the work of another state.
    if (modes.z != DEPTH_TESTED) gl_Position.z = modes.z == DEPTH_SKY ? 0.0 : 0.999 * gl_Position.w;
    litColour = lit;
    firstStage = ivec4(stage0);
    blendMode = modes.y;
    opacityAndFade = vec2(tint.a, indoorLightAndFade.w);
    towardWater = relative.z * perWaterline;
#else
    litColour = lit.rgb;
#endif

#if GENERAL
    secondUvAndMix = vec3(coordinates(1u, int(stage1.z), relative, normal), restNormalAndMix.w);
    secondStage = ivec4(stage1);
#endif

#if FOG_PER_PIXEL
    position = relative;
    fogShare = float(modes.w);
#else
    vec4 air = fogAt(relative, float(modes.w));
#if BLENDED
    fog = air;
#else
    fog = air.rgb * (1.0 - air.a);
    litColour *= air.a;
#if SHADED_PER_PIXEL
    shadedColour *= air.a;
#endif
#endif
#endif
}
