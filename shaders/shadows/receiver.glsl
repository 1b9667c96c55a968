// The surface that is already drawn at this pixel, for a shadow to fall on.
#include "common/camera.glsl"

layout(binding = UNIT_SCENE_DEPTH) uniform sampler2D sceneDepth;
uniform mat4 relativeFromClip;

// Its eye-relative position. The sky is discarded.
vec3 receiver() {
    float depth = texelFetch(sceneDepth, ivec2(gl_FragCoord.xy), 0).r;
    if (depth == 0.0) discard;
    vec4 position = relativeFromClip * vec4(2.0 * gl_FragCoord.xy / camera.sizePixels - 1.0, depth, 1.0);
    return position.xyz / position.w;
}
