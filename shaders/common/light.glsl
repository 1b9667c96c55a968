// Outdoor light and fog. All arithmetic is on stored, gamma-encoded values, as the game's is.
#include "common/bindings.h"

// passes::LightBlock
layout(std140, binding = BLOCK_LIGHT) uniform Light {
    vec3 direct;
    float fogEndYards;
    vec3 ambient;
    float fogPerYard;  // One over the distance from the fog's start to its end.
    vec3 fogColour;
    float fogExponent;
    vec3 towardLight;
    vec3 horizonGlow;
    vec2 glowHeading;  // A horizontal unit vector towards the sun.
} light;

vec3 outdoorLight(vec3 normal) {
    return min(light.ambient + light.direct * max(dot(normal, light.towardLight), 0.0), 1.0);
}

// How much of something at this distance from the eye shows through the fog.
float visibility(float yards) {
    float linear = clamp((light.fogEndYards - yards) * light.fogPerYard, 0.0, 1.0);
    return pow(linear, light.fogExponent);
}

// Adds the glow of a low sun along the horizon. The dome and the fog both use it, so that they still match.
vec3 withHorizonGlow(vec3 colour, vec3 direction) {
    float away = 1.0 - dot(direction.xy, light.glowHeading);
    float height = direction.z * direction.z;
    // Two lobes, tuned by eye for a sunset. `wide` is a band that halves 41 degrees to the side and 11 degrees up;
    // `core` is a spot beneath the sun that halves at 17 and 6 degrees.
    float wide = 0.42 / ((1.0 + 4.0 * away) * (1.0 + 30.0 * height));
    float core = 0.42 / (1.0 + 24.0 * away + 90.0 * height);
    vec3 glow = light.horizonGlow * (wide + core * vec3(1.0, 1.55, 1.7));  // The core is yellower.
    // The glow displaces most of the colour behind it. Simply added to blue, it would turn white.
    return colour * max(1.0 - 0.8 * glow.r, 0.0) + glow;
}

// The fog's colour in a direction.
vec3 fogToward(vec3 direction) {
    return withHorizonGlow(light.fogColour, direction);
}

// Applies fog to the colour of a surface at an eye-relative position.
vec3 fogged(vec3 colour, vec3 position) {
    float yards = length(position);
    return mix(fogToward(position / yards), colour, visibility(yards));
}
