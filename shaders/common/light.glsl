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
    vec2 glowHeading;  // Level, towards the sun.
} light;

vec3 outdoorLight(vec3 normal) {
    return min(light.ambient + light.direct * max(dot(normal, light.towardLight), 0.0), 1.0);
}

// How much of something at this distance from the eye shows through the fog.
float visibility(float yards) {
    float linear = clamp((light.fogEndYards - yards) * light.fogPerYard, 0.0, 1.0);
    return pow(linear, light.fogExponent);
}

// A low sun colours the air along the horizon beneath it. The dome and the fog both take this, so they still meet.
vec3 withHorizonGlow(vec3 colour, vec3 direction) {
    float away = 1.0 - dot(direction.xy, light.glowHeading);
    float height = direction.z * direction.z;
    float wide = 0.42 / ((1.0 + 4.0 * away) * (1.0 + 30.0 * height));
    float core = 0.42 / (1.0 + 24.0 * away + 90.0 * height);
    vec3 glow = light.horizonGlow * (wide + core * vec3(1.0, 1.55, 1.7));  // The core is yellower.
    return colour * max(1.0 - 0.8 * glow.r, 0.0) + glow;
}

// The colour that things fade to in a direction.
vec3 fogToward(vec3 direction) {
    return withHorizonGlow(light.fogColour, direction);
}

vec3 fogged(vec3 colour, vec3 position) {
    float yards = length(position);
    return mix(fogToward(position / yards), colour, visibility(yards));
}
