// A layer of heaped cloud under a veil of high, drawn-out cloud.
#include "common/camera.glsl"
#include "sky/sky.glsl"

// Perlin's noise, from about -1 to 1. It repeats every CLOUD_PERIOD cells, which lets the drift wrap.
float gradientNoise(vec2 point) {
    vec2 corner = floor(point);
    vec4 inside = (point - corner).xyxy - vec4(0.0, 0.0, 1.0, 1.0);
    uvec4 cell = uvec4((ivec2(corner).xyxy + ivec4(0, 0, 1, 1)) & (CLOUD_PERIOD - 1));
    cell *= uvec4(0x9e3779b1u, 0x85ebca77u, 0x9e3779b1u, 0x85ebca77u);
    uvec4 bits = cell.xzxz + cell.yyww;
    bits = (bits ^ (bits >> 15)) * 0x2c1b3c6du;
    vec4 slopes = vec4(ivec4(bits) >> 22) * inside.xzxz + vec4(ivec4(bits << 10) >> 22) * inside.yyww;
    vec2 ease = inside.xy * inside.xy * (3.0 - 2.0 * inside.xy);
    vec2 rows = mix(slopes.xz, slopes.yw, ease.x);
    return mix(rows.x, rows.y, ease.y) * (1.8 / 512.0);
}

// Where a direction meets the layer, which curves down to the horizon.
vec2 onCloudLayer(vec3 direction) {
    return direction.xy * (1.5 / (max(direction.z, 0.0) + 0.16));
}

// How much of the layer one pixel spans.
float cloudFootprint(vec3 direction) {
    float nearness = max(direction.z, 0.0) + 0.16;
    return 1.5 / (nearness * nearness * camera.focalPixels);
}

// Each octave is turned against the last, so that their grids do not line up, and fades out before it aliases.
float octave(vec2 point, int index, float footprint) {
    float angle = 0.5 + 1.1 * float(index);
    float scale = 0.45 * exp2(1.2 * float(index));
    vec2 turned = mat2(cos(angle), sin(angle), -sin(angle), cos(angle)) * scale * point;
    return gradientNoise(turned + sky.cloudDrift[index].xy) * clamp(1.6 - 2.4 * scale * footprint, 0.0, 1.0);
}

// The banks of cloud, and the heaps and the fringes on them.
float cloudBanks(vec2 point) {
    return 0.42 * octave(point, 0, 0.0) + 1.15 * (sky.cloudDensity - 0.56);
}

float cloudHeaps(vec2 point, float footprint) {
    return 0.45 * octave(point, 1, footprint) + 0.23 * octave(point, 2, footprint);
}

float cloudFringes(vec2 point, float footprint) {
    return 0.12 * octave(point, 3, footprint) + 0.065 * octave(point, 4, footprint) + 0.03 * octave(point, 5, footprint);
}

// Thickness is the sum of the three. Cloud begins where it is 0.
float cloudOpacity(float thickness, vec3 direction) {
    return smoothstep(0.0, 0.24, thickness) * smoothstep(0.0, 0.13, direction.z) * sky.cloudOpacity;
}

float cloudOpacityToward(vec3 direction) {
    vec2 point = onCloudLayer(direction);
    return cloudOpacity(cloudBanks(point) + cloudHeaps(point, 0.0), direction);
}
