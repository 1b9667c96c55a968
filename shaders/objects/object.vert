#include "common/camera.glsl"
#include "objects/fog.glsl"
#include "objects/snap.glsl"
#define VARYING out
#include "objects/interface.glsl"

// relative::ObjectVertex
layout(location = 0) in vec3 restPosition;
layout(location = 1) in vec4 restNormalAndMix;
layout(location = 2) in vec4 uvSets;
layout(location = 3) in vec4 vertexColour;
layout(location = 4) in uvec4 bones;
layout(location = 5) in vec4 boneWeights;

// frame::ObjectInstance
layout(location = 6) in mat3x4 relativeRows;
layout(location = 9) in vec4 tint;
layout(location = 10) in vec4 indoorLightAndFade;
layout(location = 11) in vec4 otherLightAndOutdoors;
layout(location = 12) in uvec4 modesStagesAndId;  // The first three words each pack four bytes.
layout(location = 13) in uvec3 posesAndWaterline;  // Locations 14 and 15 are free.

#define bytesOf(word) ((uvec4(word) >> uvec4(0, 8, 16, 24)) & 255u)
#define modes ivec4(bytesOf(modesStagesAndId.x))  // Lighting, blend, depth, fogged.
#define stage0 bytesOf(modesStagesAndId.y)
#define stage1 bytesOf(modesStagesAndId.z)
#define firstBone posesAndWaterline.x
#define firstUvRow posesAndWaterline.y
#define perWaterline uintBitsToFloat(posesAndWaterline.z)

// A model's layers may go through different variants, and must meet at exactly the same depth.
invariant gl_Position;

#if POSED
layout(binding = UNIT_OBJECT_POSES) uniform sampler2D poses;

vec4 poseRow(uint row) {
    return texelFetch(poses, ivec2(uvec2(row % uint(POSES_PER_LINE), row / uint(POSES_PER_LINE))), 0);
}

mat3x4 skinRows() {
    mat3x4 rows = mat3x4(0.0);
    for (int k = 0; k < 4; ++k) {
        uint first = firstBone + 3u * bones[k];
        if (boneWeights[k] > 0.0) rows += mat3x4(poseRow(first), poseRow(first + 1u), poseRow(first + 2u)) * boneWeights[k];
    }
    return rows;
}

// The game's view space looks along +Z and ours along -Z, hence the sign.
vec2 sphereMap(vec3 relative, vec3 normal) {
    mat3 viewFromRelative = mat3(camera.viewFromRelative);
    vec3 reflected = reflect(normalize(viewFromRelative * -fromEye(relative)), viewFromRelative * normal) - vec3(0.0, 0.0, 1.0);
    return 0.5 + 0.5 * reflected.xy / max(length(reflected), 1e-4);
}

vec2 coordinates(uint stage, int source, vec3 relative, vec3 normal) {
    if (source == COORDINATES_SPHERE_MAP) return sphereMap(relative, normal);
    vec4 uv = vec4(source == COORDINATES_SECOND_SET ? uvSets.zw : uvSets.xy, 1.0, 0.0);
    if (firstUvRow == 0u) return uv.xy;
    return uv * mat2x4(poseRow(firstUvRow + 2u * stage), poseRow(firstUvRow + 2u * stage + 1u));
}
#endif

vec3 modelLight(vec3 normal) {
    const vec3 kTowardRoomLight = vec3(0.30822, 0.30822, 0.9);
    vec3 room = min(indoorLightAndFade.rgb + otherLightAndOutdoors.rgb * max(dot(normal, kTowardRoomLight), 0.0), 1.0);
    return modes.x == LIGHTING_SUN ? outdoorLight(normal) : modes.x == LIGHTING_ROOM ? room : vec3(1.0);
}

// Baked colours are stored halved, so that they can brighten a texture as well as darken it.
vec3 wallLight(vec3 normal) {
    vec3 baked = vertexColour.rgb, sun = outdoorLight(normal);
    vec3 outdoor = modes.x == LIGHTING_BAKED_TIMES_SUN  ? baked * sun
                   : modes.x == LIGHTING_BAKED_PLUS_SUN ? baked + sun / 2.0
                                                        : baked;
    float outdoors = otherLightAndOutdoors.w < 0.0 ? vertexColour.a : otherLightAndOutdoors.w;
    return 2.0 * min(mix(baked + indoorLightAndFade.rgb, outdoor + otherLightAndOutdoors.rgb, outdoors), 1.0);
}

vec4 surfaceColour(vec3 normal) {
#if WALL
    return vec4(wallLight(normal), 1.0);
#else
#if GENERAL || BLENDED
    if (modes.x >= LIGHTING_BAKED) return vec4(wallLight(normal), 1.0);
    if (modes.x == LIGHTING_VERTEX_COLOUR) return tint * vertexColour;
#endif
    return vec4(tint.rgb * modelLight(normal), tint.a);
#endif
}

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
    gl_Position = offPixelCentres(camera.clipFromRelative * vec4(relative, 1.0));

    objectId = modesStagesAndId.w;
    firstLayer = float(stage0.x);
#if POSED
    firstUv = coordinates(0u, int(stage0.z), relative, normal);
#else
    firstUv = uvSets.xy;
#endif

#if BLENDED || GENERAL
    // Moving the depth to either end of its range does the work of another state.
    if (modes.z != DEPTH_TESTED) gl_Position.z = modes.z == DEPTH_SKY ? 0.0 : 0.999 * gl_Position.w;
    litColour = surfaceColour(normal);
    firstStage = ivec4(stage0);
    blendMode = modes.y;
    opacityAndFade = vec2(tint.a, indoorLightAndFade.w);
    towardWater = relative.z * perWaterline;
#else
    litColour = surfaceColour(normal).rgb;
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
#endif
#endif
}
