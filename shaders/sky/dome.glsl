// The colour of the empty sky in any direction.
#include "common/light.glsl"
#include "sky/sky.glsl"

// The client's dome is a mesh with colours that are linear along its straight edges, which is to say linear in this
// measure of height: 0 at the horizon and 1 at the zenith. The small terms round off the cone at the top.
float domeHeight(float sine) {
    float cosine = sqrt(1.0404 - min(sine * sine, 1.0)) - 0.02;
    return sine / (abs(sine) + 0.314 * cosine);
}

// How far a height is above a ring, with the corner rounded, because the eye sees a corner in a gradient as a line.
float above(float height, float ring, float rounding) {
    float corner = max(rounding - abs(height - ring), 0.0);
    return max(height - ring, 0.0) + corner * corner * (0.25 / rounding);
}

vec3 ringColour(float sine) {
    // At elevations of 0.9, 2.2, 8.5, 15.8 and 90 degrees. The client reaches the fog's colour only below the horizon;
    // here it is reached at the horizon, so that fogged ground meets the sky without an edge.
    const float kRings[5] = float[](0.048, 0.109, 0.322, 0.474, 0.946);
    const float kRoundings[5] = float[](0.024, 0.035, 0.07, 0.08, 0.001);

    float height = domeHeight(sine);
    vec3 colour = light.fogColour;
    vec3 lastColour = colour;
    float lastRing = 0.008;
    float lastAbove = above(height, lastRing, 0.008);
    for (int i = 0; i < 5; ++i) {
        float nextAbove = above(height, kRings[i], kRoundings[i]);
        colour += (sky.rings[4 - i].rgb - lastColour) * ((lastAbove - nextAbove) / (kRings[i] - lastRing));
        lastColour = sky.rings[4 - i].rgb;
        lastRing = kRings[i];
        lastAbove = nextAbove;
    }
    return colour;
}

vec3 domeColour(vec3 direction) {
    vec3 colour = withHorizonGlow(ringColour(direction.z), direction);
    float aureole = sky.sunlight * smoothstep(-0.15, 0.1, sky.towardSun.z) * smoothstep(0.0, 0.12, direction.z) *
                    scattered(direction, sky.towardSun, 0.03);
    return colour + (1.0 - colour) * sunTint() * (0.3 * aureole);
}
