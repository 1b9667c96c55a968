#include "common/light.glsl"

// The fog's colour towards a point, and how much of the point shows through it. A material may take no share of it.
vec4 fogAt(vec3 position, float share) {
    float yards = max(length(position), 1e-3);
    return vec4(fogToward(position / yards), mix(1.0, visibilityOf(position, yards), share));
}
