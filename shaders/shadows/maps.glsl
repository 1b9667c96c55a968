// The shadow maps of frame::shadowViews, which share one texture.
#include "common/camera.glsl"

// passes::ShadowBlock
layout(std140, binding = BLOCK_SHADOWS) uniform Shadows {
    vec4 rows[3 * SHADOW_MAPS];  // From eye-relative space to the texture's coordinates, and a depth with its bias.
    vec2 cascadeEnds;            // The view depths at which the first two cascades end.
    float spread;                // How far to move each sample of a pixel, in texture coordinates.
} shadows;

layout(binding = UNIT_SHADOW_DEPTH) uniform sampler2DShadow shadowDepths;

// Where a point lies in the cascade that covers it.
vec3 inCascades(vec3 position) {
    float depth = dot(position, camera.forward);
    mat3x4 rows;
    for (int row = 0; row < 3; ++row) {
        rows[row] = depth < shadows.cascadeEnds.x   ? shadows.rows[row]
                    : depth < shadows.cascadeEnds.y ? shadows.rows[3 + row]
                                                    : shadows.rows[6 + row];
    }
    return vec4(position, 1.0) * rows;
}

// How much of the direct light reaches a point, from 0 to 1.
float sunAt(vec3 position) {
#if SHADOWS
    return textureLod(shadowDepths, inCascades(position), 0.0);
#else
    return 1.0;
#endif
}

// The same for the light that water mirrors, which only the ground and buildings hide.
float glitterAt(vec3 position) {
#if SHADOWS
    const int kFirst = 3 * SHADOW_CASCADES;
    mat3x4 rows = mat3x4(shadows.rows[kFirst], shadows.rows[kFirst + 1], shadows.rows[kFirst + 2]);
    return textureLod(shadowDepths, vec4(position, 1.0) * rows, 0.0);
#else
    return 1.0;
#endif
}
