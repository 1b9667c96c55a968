#include "common/camera.glsl"
#include "common/output.glsl"
#include "sky/disc.glsl"
#include "sky/dither.glsl"
#include "sky/sky.glsl"

uniform uint objectId;
in vec2 place;

void main() {
    float radii = length(place);
    // The edge is blurred by a pixel, or by 5% of the radius if that is more.
    float edge = max(1.0 / (discRadius * camera.focalPixels), 0.05);
    float height = normalize(rayAt(place)).z;

    // Tuned by eye: a near-white core, a tinted limb, and a corona that is capped below the disc's brightness so that
    // the outline shows. The horizon cuts the disc sharply, and the corona over about 2 degrees.
    vec3 tint = sunTint();
    vec3 face = mix(vec3(1.0, 0.99, 0.93), mix(tint, vec3(1.0), 0.45), smoothstep(0.3, 1.1, radii));
    float disc = (1.0 - smoothstep(1.0 - edge, 1.0 + edge, radii)) * smoothstep(0.0, 0.004, height);
    float corona = 1.1 * withinReach(radii) / (1.0 + 1.3 * max(radii - 1.0, 0.0)) * smoothstep(0.0, 0.03, height);

    vec3 colour = sky.sunlight * mix(tint * min(corona, 0.72), face, disc);
    emit(vec4(colour + dither() * step(0.002, colour), 1.0), objectId, brightnessOf(colour));
}
