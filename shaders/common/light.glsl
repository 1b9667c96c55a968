// Outdoor light and fog. All arithmetic is on stored, gamma-encoded values, as the game's is.
#include "common/camera.glsl"

// passes::LightBlock
layout(std140, binding = BLOCK_LIGHT) uniform Light {
    vec3 direct;
    float fogEndYards;
    vec3 ambient;
    float fogPerYard;  // One over the distance from the fog's start to its end.
    vec3 fogColour;
    float fogExponent;
    vec3 towardLight;
    float edgeYards;  // The distance at which the drawn world ends.
    vec3 horizonGlow;
    float bakedShadow;  // 1 if the ground's baked shadows show, and 0 if cast ones take their place.
    vec2 glowHeading;   // A horizontal unit vector towards the sun.
    vec3 highlight;
} light;

// The share of the direct light that falls on a surface.
float facing(vec3 normal) {
    return max(dot(normal, light.towardLight), 0.0);
}

vec3 outdoorLight(vec3 normal) {
    return min(light.ambient + light.direct * facing(normal), 1.0);
}

// Blinn's highlight on a surface at an eye-relative position.
vec3 highlightOn(vec3 position, vec3 normal, float power) {
    vec3 halfway = normalize(light.towardLight - normalize(fromEye(position)));
    return light.highlight * pow(clamp(dot(normal, halfway), 1e-4, 1.0), power);
}

// How much of something at this distance from the eye shows through the fog.
float visibility(float yards) {
    float linear = clamp((light.fogEndYards - yards) * light.fogPerYard, 0.0, 1.0);
    return pow(linear, light.fogExponent);
}

// The same for an eye-relative position, which is `yards` from the eye.
float visibilityOf(vec3 position, float yards) {
#if CLIENT_WORLD
    // Fog by view depth is thinner at the picture's sides, so there it is closed in the last tenth of the drawn world.
    float closing = clamp(10.0 * (1.0 - yards / light.edgeYards), 0.0, 1.0);
    return min(visibility(dot(position, camera.forward)), closing);
#else
    return visibility(yards);
#endif
}

// Adds the glow of a low sun along the horizon. The dome and the fog both use it, so that they still match.
vec3 withHorizonGlow(vec3 colour, vec3 direction) {
#if CLIENT_SKY
    return colour;
#else
    float away = 1.0 - dot(direction.xy, light.glowHeading);
    float height = direction.z * direction.z;
    // Two lobes, tuned by eye for a sunset. `wide` is a band that halves 41 degrees to the side and 11 degrees up;
    // `core` is a spot beneath the sun that halves at 17 and 6 degrees.
    float wide = 0.42 / ((1.0 + 4.0 * away) * (1.0 + 30.0 * height));
    float core = 0.42 / (1.0 + 24.0 * away + 90.0 * height);
    vec3 glow = light.horizonGlow * (wide + core * vec3(1.0, 1.55, 1.7));  // The core is yellower.
    // The glow displaces most of the colour behind it. Simply added to blue, it would turn white.
    return colour * max(1.0 - 0.8 * glow.r, 0.0) + glow;
#endif
}

// The fog's colour in a direction.
vec3 fogToward(vec3 direction) {
    return withHorizonGlow(light.fogColour, direction);
}

// Applies fog to the colour of a surface at an eye-relative position.
vec3 fogged(vec3 colour, vec3 position) {
    float yards = length(position);
    return mix(fogToward(position / yards), colour, visibilityOf(position, yards));
}
