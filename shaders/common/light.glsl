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
} light;

vec3 outdoorLight(vec3 normal) {
    return min(light.ambient + light.direct * max(dot(normal, light.towardLight), 0.0), 1.0);
}

// How much of something at this distance from the eye shows through the fog.
float visibility(float yards) {
    float linear = clamp((light.fogEndYards - yards) * light.fogPerYard, 0.0, 1.0);
    return pow(linear, light.fogExponent);
}

vec3 fogged(vec3 colour, vec3 position) {
    return mix(light.fogColour, colour, visibility(length(position)));
}
