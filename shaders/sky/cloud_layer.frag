// Shades a layer of cumulus under a thin veil of cirrus. The model is not physical: its numbers were tuned by eye.
#include "common/light.glsl"
#include "sky/clouds.glsl"
#include "sky/dither.glsl"

uniform float texelPixels;
in vec3 ray;
out vec4 cloud;  // Colour and opacity.

// The opacity of the cirrus. Its streaks are bent and frayed by the cumulus noise, which is already computed.
float veilOpacity(vec2 point, float heaps, float fringes, vec3 direction) {
    // The matrix stretches the noise several times along one axis, which makes the streaks.
    vec2 combed = mat2(0.36, 0.5, -0.14, 1.3) * point + vec2(0.0, 1.1 * heaps);
    float streaks = gradientNoise(combed + sky.cloudDrift[0].zw).x + 2.2 * fringes + 0.5 * heaps;
    // The veil stays faint, and fades out below about 12 degrees, where its streaks would crowd together.
    return 0.26 * smoothstep(-0.1, 1.0, streaks) * smoothstep(0.02, 0.2, direction.z) * sky.cloudOpacity;
}

// The colour of the cumulus. `shadow` is the thickness of cloud that the light has passed through.
vec3 heapColour(float thickness, float shadow, vec3 direction) {
    float overcast = smoothstep(0.6, 1.0, sky.cloudDensity);
    // Near the sun we see a cloud's dark side, and the light that its thin edges let through.
    float againstSun = sky.sunlight * scattered(direction, sky.towardSun, 0.12);
    // A cheap stand-in for exponential extinction, scaled for bright edges and shaded cores, and flatter when overcast.
    float depth = max(shadow + 0.14 + 0.08 * againstSun, 0.0) / (0.42 + 0.2 * overcast);
    float lit = 1.0 / (1.0 + depth * depth * (0.5 + depth));
    // Shade takes some colour from the sky, and thick cloud darkens when overcast.
    vec3 shade = mix(sky.cloudShade, sky.rings[1].rgb, 0.22) * (1.0 - 0.3 * overcast * smoothstep(0.3, 1.1, thickness));
    vec3 colour = mix(shade, sky.cloudLit * mix(vec3(1.0), sunTint(), 0.5 * againstSun), lit * (1.0 - 0.3 * overcast));

    // The silver lining: thin cloud glows within about 17 degrees of the sun and 8 of the moon. Cubing the tint
    // deepens it, as this light has crossed more air than the disc's.
    vec3 tint = sunTint();
    vec3 behind = tint * tint * tint * sky.sunlight * scattered(direction, sky.towardSun, 0.045) +
                  vec3(0.5, 0.55, 0.65) * sky.moonlight * scattered(direction, sky.towardMoon, 0.01);
    return colour + (1.0 - colour) * behind / (1.0 + 16.0 * thickness * thickness);
}

void main() {
    vec3 direction = normalize(ray);
    vec2 point = onCloudLayer(direction);
    float footprint = texelPixels * cloudFootprint(direction);
    // The offset along the layer towards the light. A high light falls on the tops, which we see as the sides towards
    // the zenith; a low one comes in from the side.
    vec2 towardLight = 0.5 * light.towardLight.xy - 0.62 * light.towardLight.z * direction.xy;
    vec2 heaps = cloudHeaps(point, towardLight, footprint);
    vec2 fringes = cloudFringes(point, towardLight, footprint);
    float thickness = heaps.x + fringes.x;
    // Self-shadowing: the thickness a step towards the light, extrapolated from the gradient instead of sampled again.
    float shadow = 0.8 * heaps.x + 0.9 * fringes.x + (heaps.y + fringes.y) * (1.0 - 0.4 * smoothstep(0.1, 0.6, thickness));

    float opacity = cloudOpacity(thickness, direction);
    float veil = veilOpacity(point, heaps.x, fringes.x, direction) * (1.0 - opacity);
    float total = opacity + veil;
    vec3 colour = mix(sky.cloudLit, heapColour(thickness, shadow, direction), opacity / max(total, 1e-4));

    // Aerial perspective: below about 16 degrees, clouds take on more of the sky's colour, the glow and the fog.
    float distant = 1.0 - smoothstep(0.0, 0.28, direction.z);
    colour = mix(colour, withHorizonGlow(mix(colour, sky.rings[2].rgb, 0.3 * distant), direction), 0.4 + 0.3 * distant);
    colour = mix(colour, fogToward(direction), sky.haze * (0.55 + 0.4 * distant));
    cloud = vec4(colour, total) + dither();
}
