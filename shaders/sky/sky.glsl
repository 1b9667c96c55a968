// What the parts of the sky share.
#include "common/bindings.h"
#include "common/colour.glsl"

// passes::SkyBlock
layout(std140, binding = BLOCK_SKY) uniform Sky {
    vec4 rings[5];  // Zenith first.
    vec3 towardSun;
    float sunlight;  // The sun's intensity, after fog.
    vec3 sunColour;
    float haze;
    vec3 towardMoon;
    float moonlight;
    vec3 cloudLit;
    float cloudDensity;
    vec3 cloudShade;
    float cloudOpacity;
    vec4 cloudDrift[CLOUD_OCTAVES];  // In each octave's own cells.
} sky;

const float kTurn = 6.2831853;

// Of a triangle list, two triangles to a quad: -1 or 1 along each axis.
vec2 quadCorner(int vertex) {
    int bit = vertex % 6;
    return vec2((ivec2(0x16, 0x34) >> bit) & 1) * 2.0 - 1.0;
}

// Even over the sphere, given two numbers that are even from 0 to 1.
vec3 onSphere(vec2 random) {
    float z = 2.0 * random.x - 1.0;
    return vec3(sqrt(1.0 - z * z) * vec2(cos(kTurn * random.y), sin(kTurn * random.y)), z);
}

// The light that the air scatters forward from a body: 1 at its centre, and a half where 1 - cos(angle) is `width`.
float scattered(vec3 direction, vec3 towardBody, float width) {
    return width / (width + max(1.0 - dot(direction, towardBody), 0.0));
}

// The sun is white when high, and takes the light's colour as it sinks.
vec3 sunTint() {
    return mix(sky.sunColour, vec3(1.0, 0.97, 0.9), 0.25 + 0.7 * smoothstep(0.02, 0.45, sky.towardSun.z));
}
