// A lit sphere. Its dark side is opaque, in the colour of the dome, so that no star shows through it.
#include "common/camera.glsl"
#include "common/output.glsl"
#include "sky/disc.glsl"
#include "sky/dither.glsl"
#include "sky/dome.glsl"
#include "sky/moon_surface.glsl"

uniform uint objectId;
uniform uint seed;
uniform vec3 towardItsSun;  // The direction that lights the moon: X right, Y up and Z towards the eye.
uniform vec3 tint;
uniform float intensity;
uniform float backdrop;  // 1, or 0 where the dome is hidden.
in vec2 place;

vec3 face(float pixel) {
    const float kEarthshine = 0.07;  // Tuned by eye, so that the dark side just shows.
    vec3 point = normalize(vec3(place, sqrt(max(1.0 - dot(place, place), 0.0))));
    Surface surface = moonSurface(point, seed, pixel);
    // Lunar dust scatters light back the way it came, so a moon stays bright almost up to its terminator. The square
    // root and the curve after it imitate that by eye; Lambert's law would look like a matte ball.
    float soft = 0.5 * pixel + 0.02;
    float day = smoothstep(-soft, soft + 0.1, dot(point, towardItsSun));
    float slope = sqrt(max(dot(surface.normal, towardItsSun), 0.0) + 0.01);
    float lit = day * mix(0.32, 1.0, slope * (1.45 - 0.45 * slope));
    // Bright ground on a bright moon washes out towards white, as if overexposed. Dim ground keeps the tint.
    return mix(tint * tint, vec3(1.08), 0.75 * lit * surface.albedo * intensity * intensity * intensity) * surface.albedo * mix(kEarthshine, 1.0, lit);
}

void main() {
    float radii = length(place);
    float pixel = 1.0 / (discRadius * camera.focalPixels);
    vec3 direction = normalize(rayAt(place));
    // The horizon cuts the disc off over about a degree.
    float risen = smoothstep(0.0, 0.02, direction.z);
    float disc = clamp((1.0 - radii) / pixel + 0.5, 0.0, 1.0) * risen;

    // The halo, tuned by eye, grows with the lit share of the disc and is centred on the lit side.
    float fullness = 0.5 + 0.5 * towardItsSun.z;
    float fromLitSide = length(place - 0.6 * towardItsSun.xy);
    vec3 shine = tint * tint * (0.55 * fullness * risen * withinReach(radii) / (1.0 + 0.9 * fromLitSide));
    if (disc > 0.0) shine = mix(shine, face(pixel) * (1.0 - 0.5 * shine) + 0.5 * shine, disc);
    shine = min(shine * intensity, 1.0);

    float cover = disc * smoothstep(0.0, 0.1, intensity);
    vec3 colour = shine + (1.0 - shine) * domeColour(direction) * backdrop * cover;
    emit(vec4(colour + dither() * step(0.002, colour), cover), objectId, max(cover, brightnessOf(shine)));
}
