// A moon's maria and craters, all hashed from one seed. The numbers were tuned by eye to suggest the real Moon.
#include "common/hash.glsl"
#include "sky/sky.glsl"

struct Surface {
    float albedo;
    vec3 normal;
};

// Value noise from 0 to 1.
float moonNoise(vec3 point, uint seed) {
    uvec3 cell = uvec3(floor(point) + 64.0);
    vec3 inside = smoothstep(0.0, 1.0, fract(point));
    float sum = 0.0;
    for (uint corner = 0u; corner < 8u; ++corner) {
        uvec3 side = (uvec3(corner) >> uvec3(0, 1, 2)) & 1u;
        uvec3 key = (cell + side) << uvec3(0, 8, 16);
        vec3 weights = mix(1.0 - inside, inside, vec3(side));
        sum += weights.x * weights.y * weights.z * float(hash(key.x | key.y | key.z | seed << 24) >> 16);
    }
    return sum / 65535.0;
}

// `point` is on the unit sphere, with +Z towards the eye. Detail smaller than `pixel`, in radii, is left out.
Surface moonSurface(vec3 point, uint seed, float pixel) {
    const uint kCraters = 56u;
    // Fractal noise, whose first octave gives a few maria across the disc. A ratio of 2.1 keeps the grids out of line.
    float rough = 0.0;
    float scale = 1.7;
    for (int octave = 0; octave < 6; ++octave) {
        float shown = 1.0 - smoothstep(0.3, 0.8, scale * pixel);
        rough += shown * (moonNoise(point * scale + 0.37 * scale, seed) - 0.5) * pow(0.6, float(octave));
        scale *= 2.1;
    }
    float sea = smoothstep(-0.17, 0.17, rough);
    Surface surface = Surface(mix(0.92, 0.72, sea) - 0.16 * rough, point);

    for (uint crater = 0u; crater < kCraters; ++crater) {
        vec4 random = random4(seed * kCraters + crater);
        // Cubing gives many small craters and few large ones. All of them lie on the side that faces the eye.
        float radius = 0.03 + 0.13 * random.z * random.z * random.z;
        vec3 fromCentre = point - onSphere(vec2(0.5 + 0.5 * random.x, random.y));
        float across = length(fromCentre) / radius;
        // Craters fade out as they near a pixel in size, and are fainter in the maria.
        float shown = smoothstep(0.7, 2.5, radius / pixel) * (1.0 - 0.5 * sea);
        // The inner wall tilts the normal inwards, and the gentler, brighter apron of ejecta tilts it outwards.
        float bowl = smoothstep(0.35, 0.85, across) - smoothstep(0.85, 1.0, across);
        float apron = smoothstep(0.92, 1.05, across) - smoothstep(1.05, 1.5, across);
        surface.normal += shown * (0.14 * apron - 0.34 * bowl) * fromCentre / radius;
        surface.albedo += shown * (0.08 * apron - 0.18 * (random.w - 0.3) * (1.0 - smoothstep(0.6, 0.95, across)));
    }
    surface.normal = normalize(surface.normal);
    return surface;
}
