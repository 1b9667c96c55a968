// The colour of the empty sky in any direction.
#include "common/light.glsl"
#include "sky/sky.glsl"

// Maps the sine of an elevation to a height: 0 at the horizon and about 1 at the zenith. The client's dome is a mesh
// whose colours are linear along its straight edges, and 0.314 makes them about linear in this height too.
// The 1.0404 (1.02 squared) and the 0.02 round off the tip of the cone at the zenith.
float domeHeight(float sine) {
    float cosine = sqrt(1.0404 - min(sine * sine, 1.0)) - 0.02;
    return sine / (abs(sine) + 0.314 * cosine);
}

// A smooth max(height - ring, 0). A sharp corner in a gradient would show as a line (a Mach band).
float above(float height, float ring, float rounding) {
    float corner = max(rounding - abs(height - ring), 0.0);
    return max(height - ring, 0.0) + corner * corner * (0.25 / rounding);
}

vec3 ringColour(float sine) {
    // domeHeight at elevations of 0.9, 2.2, 8.5, 15.8 and 90 degrees. These are the client's rings, except that the
    // lowest is raised from 0.2: the client reaches the fog's colour only below the horizon, and here it is reached at
    // the horizon, so that fogged ground meets the sky without an edge.
    const float kRings[5] = float[](0.048, 0.109, 0.322, 0.474, 0.946);
    // Each corner is rounded over about half the gap to its nearer neighbour. The zenith has no corner to round.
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
#if CLIENT_SKY
    return colour;
#else
    // A faint halo, tuned by eye, that halves 14 degrees from the sun. It fades as the sun sets, and towards the
    // horizon, where the dome must match the fog.
    float aureole = sky.sunlight * smoothstep(-0.15, 0.1, sky.towardSun.z) * smoothstep(0.0, 0.12, direction.z) *
                    scattered(direction, sky.towardSun, 0.03);
    return colour + (1.0 - colour) * sunTint() * (0.3 * aureole);
#endif
}
