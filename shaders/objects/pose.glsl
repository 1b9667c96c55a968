// Bones, and texture coordinates that move.
#include "common/camera.glsl"
#include "objects/attributes.glsl"
#include "objects/modes.h"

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
#if CLIENT_WORLD
    if (source == COORDINATES_REFLECTION) {
        return (mat3(camera.viewFromRelative) * reflect(normalize(fromEye(relative)), normal)).xy;
    }
#endif
    vec4 uv = vec4(source == COORDINATES_SECOND_SET ? uvSets.zw : uvSets.xy, 1.0, 0.0);
    if (firstUvRow == 0u) return uv.xy;
    return uv * mat2x4(poseRow(firstUvRow + 2u * stage), poseRow(firstUvRow + 2u * stage + 1u));
}
