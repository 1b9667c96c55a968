#include "common/light.glsl"
#include "common/output.glsl"
#include "sky/clouds.glsl"
#include "sky/dither.glsl"

uniform uint objectId;
in vec3 ray;

// Streaks, bent and frayed by the noise that the lower layer has already paid for.
float veilOpacity(vec2 point, float banks, float heaps, float fringes, vec3 direction) {
    vec2 combed = mat2(0.22, -0.9, 0.14, 1.4) * point + vec2(0.0, 0.5 * heaps);
    float streaks = gradientNoise(combed + sky.cloudDrift[0].zw) + 0.9 * fringes + 0.5 * banks;
    return 0.4 * smoothstep(0.0, 0.9, streaks) * smoothstep(0.02, 0.2, direction.z) * sky.cloudOpacity;
}

void main() {
    vec3 direction = normalize(ray);
    vec2 point = onCloudLayer(direction);
    float footprint = cloudFootprint(direction);
    float banks = cloudBanks(point);
    float heaps = cloudHeaps(point, footprint);
    float fringes = cloudFringes(point, footprint);
    float thickness = banks + heaps + fringes;

    // Cloud is lit where it thins towards the light. A high light falls on the tops, which are the sides towards the
    // zenith; a low one comes in underneath.
    vec2 towardLight = 0.2 * light.towardLight.xy - 0.26 * light.towardLight.z * direction.xy;
    float relief = heaps - cloudHeaps(point + towardLight, footprint);
    float depth = max(thickness, 0.0) / (max(thickness, 0.0) + 0.45);
    float lit = smoothstep(-0.25, 1.1, 0.98 + 1.9 * relief + 1.0 * fringes - 1.25 * depth);

    float overcast = smoothstep(0.6, 1.0, sky.cloudDensity);
    vec3 colour = mix(sky.cloudShade * (1.0 - 0.18 * overcast), sky.cloudLit, lit * (1.0 - 0.35 * overcast));
    // Thin cloud near the sun or the moon shines.
    vec3 behind = sunTint() * sky.sunlight * scattered(direction, sky.towardSun, 0.025) +
                  vec3(0.5, 0.55, 0.65) * sky.moonlight * scattered(direction, sky.towardMoon, 0.008);
    colour += (1.0 - colour) * behind * (1.0 - depth) * (1.0 - 0.5 * overcast);

    float opacity = cloudOpacity(thickness, direction);
    float veil = veilOpacity(point, banks, heaps, fringes, direction) * (1.0 - opacity);
    float total = opacity + veil;
    colour = (colour * opacity + sky.cloudLit * veil) / max(total, 1e-4);

    float distant = 1.0 - smoothstep(0.0, 0.3, direction.z);
    colour = mix(colour, sky.rings[2].rgb, 0.4 * distant);
    colour = withHorizonGlow(mix(colour, light.fogColour, sky.haze * (0.55 + 0.4 * distant)), direction);
    emit(vec4(colour + dither(), total + dither() * step(0.002, total)), objectId, total);
}
