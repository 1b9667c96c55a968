// The rectangle of the picture that holds all that a blob can fall on.
#include "common/camera.glsl"
#include "common/quad.glsl"
#include "shadows/blob.glsl"

void main() {
    vec2 low = vec2(1.0), high = vec2(-1.0);
    for (int corner = 0; corner < 8; ++corner) {
        vec3 side = vec3((ivec3(corner) >> ivec3(0, 1, 2)) & 1) * 2.0 - 1.0;
        vec4 clip = camera.clipFromRelative * vec4(feet + radius * vec3(1.0, 1.0, kBlobReach) * side, 1.0);
        bool isAhead = clip.w > camera.nearYards;
        low = min(low, isAhead ? clip.xy / clip.w : vec2(-1.0));
        high = max(high, isAhead ? clip.xy / clip.w : vec2(1.0));
    }
    gl_Position = vec4(clamp(mix(low, high, max(quadCorner(gl_VertexID), 0.0)), -1.0, 1.0), 0.0, 1.0);
}
