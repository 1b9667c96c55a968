// The uniforms and functions that the sky's shaders share.
#include "common/bindings.h"
#include "common/colour.glsl"
#include "common/quad.glsl"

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

// Maps two uniform random numbers from 0 to 1 to a uniform point on the unit sphere.
vec3 onSphere(vec2 random) {
    float z = 2.0 * random.x - 1.0;
    return vec3(sqrt(1.0 - z * z) * vec2(cos(kTurn * random.y), sin(kTurn * random.y)), z);
}

// The light that the air scatters forward from a body: 1 at its centre, and a half where 1 - cos(angle) is `width`.
float scattered(vec3 direction, vec3 towardBody, float width) {
    return width / (width + max(1.0 - dot(direction, towardBody), 0.0));
}

// The sun's tint, tuned by eye: a warm white above about 27 degrees, and mostly the light's colour at the horizon.
vec3 sunTint() {
    return mix(sky.sunColour, vec3(1.0, 0.97, 0.9), 0.25 + 0.7 * smoothstep(0.02, 0.45, sky.towardSun.z));
}
