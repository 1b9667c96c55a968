// Heaped cloud, under a veil of high, drawn-out cloud.
#include "common/light.glsl"
#include "sky/clouds.glsl"
#include "sky/dither.glsl"

uniform float texelPixels;
in vec3 ray;
out vec4 cloud;  // Its colour and its opacity.

// Streaks, bent and frayed by the noise that the lower layer has already paid for.
float veilOpacity(vec2 point, float heaps, float fringes, vec3 direction) {
    vec2 combed = mat2(0.36, 0.5, -0.14, 1.3) * point + vec2(0.0, 1.1 * heaps);
    float streaks = gradientNoise(combed + sky.cloudDrift[0].zw).x + 2.2 * fringes + 0.5 * heaps;
    return 0.26 * smoothstep(-0.1, 1.0, streaks) * smoothstep(0.02, 0.2, direction.z) * sky.cloudOpacity;
}

// `shadow` is the thickness that light has come through.
vec3 heapColour(float thickness, float shadow, vec3 direction) {
    float overcast = smoothstep(0.6, 1.0, sky.cloudDensity);
    // Near the sun we see a cloud's dark side, and the light that its thin edges let through.
    float againstSun = sky.sunlight * scattered(direction, sky.towardSun, 0.12);
    float depth = max(shadow + 0.14 + 0.08 * againstSun, 0.0) / (0.42 + 0.2 * overcast);
    float lit = 1.0 / (1.0 + depth * depth * (0.5 + depth));
    vec3 shade = mix(sky.cloudShade, sky.rings[1].rgb, 0.22) * (1.0 - 0.3 * overcast * smoothstep(0.3, 1.1, thickness));
    vec3 colour = mix(shade, sky.cloudLit * mix(vec3(1.0), sunTint(), 0.5 * againstSun), lit * (1.0 - 0.3 * overcast));

    // Light that grazes a cloud has crossed more air than the disc's, and is deeper in colour.
    vec3 tint = sunTint();
    vec3 behind = tint * tint * tint * sky.sunlight * scattered(direction, sky.towardSun, 0.045) +
                  vec3(0.5, 0.55, 0.65) * sky.moonlight * scattered(direction, sky.towardMoon, 0.01);
    return colour + (1.0 - colour) * behind / (1.0 + 16.0 * thickness * thickness);
}

void main() {
    vec3 direction = normalize(ray);
    vec2 point = onCloudLayer(direction);
    float footprint = texelPixels * cloudFootprint(direction);
    // A high light falls on the tops, which we see as the sides towards the zenith. A low one comes in underneath.
    vec2 towardLight = 0.5 * light.towardLight.xy - 0.62 * light.towardLight.z * direction.xy;
    vec2 heaps = cloudHeaps(point, towardLight, footprint);
    vec2 fringes = cloudFringes(point, towardLight, footprint);
    float thickness = heaps.x + fringes.x;
    float shadow = 0.8 * heaps.x + 0.9 * fringes.x + (heaps.y + fringes.y) * (1.0 - 0.4 * smoothstep(0.1, 0.6, thickness));

    float opacity = cloudOpacity(thickness, direction);
    float veil = veilOpacity(point, heaps.x, fringes.x, direction) * (1.0 - opacity);
    float total = opacity + veil;
    vec3 colour = mix(sky.cloudLit, heapColour(thickness, shadow, direction), opacity / max(total, 1e-4));

    float distant = 1.0 - smoothstep(0.0, 0.28, direction.z);
    colour = mix(colour, withHorizonGlow(mix(colour, sky.rings[2].rgb, 0.3 * distant), direction), 0.4 + 0.3 * distant);
    colour = mix(colour, fogToward(direction), sky.haze * (0.55 + 0.4 * distant));
    cloud = vec4(colour, total) + dither();
}
