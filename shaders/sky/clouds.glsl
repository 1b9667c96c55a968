// The shape of the clouds: a layer of noise, which is cloud wherever it is above 0.
#include "common/camera.glsl"
#include "sky/sky.glsl"

// Perlin's noise, from about -1 to 1, and then its gradient. It repeats every CLOUD_PERIOD cells, so the drift can wrap.
vec3 gradientNoise(vec2 point) {
    vec2 corner = floor(point);
    vec2 t = point - corner;
    uvec4 cell = uvec4((ivec2(corner).xyxy + ivec4(0, 0, 1, 1)) & (CLOUD_PERIOD - 1));
    // A short integer hash of the four corners. The multipliers are large odd constants that mix bits well.
    cell *= uvec4(0x9e3779b1u, 0x85ebca77u, 0x9e3779b1u, 0x85ebca77u);
    uvec4 bits = cell.xzxz + cell.yyww;
    bits = (bits ^ (bits >> 15)) * 0x2c1b3c6du;
    vec4 slopesX = vec4(ivec4(bits) >> 22);
    vec4 slopesY = vec4(ivec4(bits << 10) >> 22);
    vec4 values = slopesX * (t.x - vec4(0.0, 1.0, 0.0, 1.0)) + slopesY * (t.y - vec4(0.0, 0.0, 1.0, 1.0));

    vec2 ease = t * t * (3.0 - 2.0 * t);
    vec4 weights = vec4(1.0 - ease.x, ease.x, 1.0 - ease.x, ease.x) * vec4(1.0 - ease.yy, ease.yy);
    vec2 steps = mix(values.yz - values.x, values.w - values.zy, ease.yx) * 6.0 * t * (1.0 - t);
    // Slopes are 10-bit signed integers, hence the 512. The 1.8 widens the result to about -1 to 1.
    return vec3(dot(weights, values), vec2(dot(weights, slopesX), dot(weights, slopesY)) + steps) * (1.8 / 512.0);
}

// Where a direction meets the layer. Both numbers were tuned by eye: 1.7 sets the clouds' apparent size, and 0.22
// curves the layer down, so that clouds shrink towards the horizon but not to nothing.
vec2 onCloudLayer(vec3 direction) {
    return direction.xy * (1.7 / (max(direction.z, 0.0) + 0.22));
}

// How much of the layer one pixel spans: about the derivative of onCloudLayer, whose numbers it must share.
float cloudFootprint(vec3 direction) {
    float nearness = max(direction.z, 0.0) + 0.22;
    return 1.7 / (nearness * nearness * camera.focalPixels);
}

// An octave's value, and its derivative along `heading`. Each octave is turned 1.1 radians from the last and is 2.3
// times as fine, so that their grids never line up. It fades out as its cells shrink from 3.3 pixels to 1.25.
vec2 octave(int index, vec2 point, vec2 heading, float footprint) {
    float angle = 0.5 + 1.1 * float(index);
    float scale = 0.42 * exp2(1.2 * float(index));
    mat2 turn = mat2(cos(angle), sin(angle), -sin(angle), cos(angle));
    vec3 noise = gradientNoise(turn * scale * point + sky.cloudDrift[index].xy);
    return vec2(noise.x, dot(noise.yz, turn * heading)) * clamp(1.6 - 2.0 * scale * footprint, 0.0, 1.0);
}

// The cloud's thickness is cloudHeaps (the coarse octaves) plus cloudFringes (the fine ones). Each returns its part
// and its derivative along `heading`. The weights were tuned by eye for distinct puffs with ragged edges: the second
// octave leads, and the rest about halve. A density of 0.5 covers half of the sky.
vec2 cloudHeaps(vec2 point, vec2 heading, float footprint) {
    return vec2(1.0 * (sky.cloudDensity - 0.5), 0.0) + vec2(0.38, 0.14) * octave(0, point, heading, 0.0) +
           vec2(0.45, 0.3) * octave(1, point, heading, footprint) + vec2(0.22, 0.15) * octave(2, point, heading, footprint);
}

vec2 cloudFringes(vec2 point, vec2 heading, float footprint) {
    return vec2(0.11, 0.06) * octave(3, point, heading, footprint) + vec2(0.06, 0.022) * octave(4, point, heading, footprint) +
           vec2(0.03, 0.0) * octave(5, point, heading, footprint);
}

// Tuned by eye for a soft but definite edge. Clouds fade out in the lowest 6 degrees.
float cloudOpacity(float thickness, vec3 direction) {
    return smoothstep(0.0, 0.17, thickness) * smoothstep(0.0, 0.1, direction.z) * sky.cloudOpacity;
}

// A cheap estimate from the coarse octaves, for occluding the flare.
float cloudOpacityToward(vec3 direction) {
    return cloudOpacity(cloudHeaps(onCloudLayer(direction), vec2(0.0), 0.0).x, direction);
}
