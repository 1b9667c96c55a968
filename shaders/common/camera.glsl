// The view. Positions in shaders are eye-relative: they have the world's axes, and their origin at the eye.
#include "common/bindings.h"

// passes::CameraBlock
layout(std140, binding = BLOCK_CAMERA) uniform Camera {
    mat4 clipFromRelative;  // Depth is reversed: nearYards over the distance along the view axis.
    mat4 viewFromRelative;
    vec3 right;
    float focalPixels;
    vec3 up;
    float nearYards;
    vec3 forward;
    float viewYards;
    vec2 sizePixels;
    ivec2 eyeCell;     // The terrain grid's vertex nearest the eye: cells along X and Y from the map's centre.
    vec3 eyeFromCell;  // The eye, from that vertex at height 0.
    float orthographic;  // 1 for a parallel projection, and otherwise 0.
} camera;

// The vector from the eye to a point. In a parallel projection, the eye is straight behind every point.
vec3 fromEye(vec3 position) {
    return camera.orthographic > 0.0 ? camera.forward * length(position) : position;
}

// A direction as a point at infinity, which has depth 0 and so lies behind the whole world.
vec4 clipFromDirection(vec3 direction) {
    return camera.clipFromRelative * vec4(direction, 0.0);
}

// The ray through a point given in clip space, of length 1 along the view axis.
vec3 rayThrough(vec2 clip) {
    vec2 offset = clip * 0.5 * camera.sizePixels / camera.focalPixels;
    return camera.forward + offset.x * camera.right + offset.y * camera.up;
}

// Integers are subtracted first, so that two tiles' copies of a vertex land on exactly the same point.
vec3 relativeFromGrid(ivec2 halfCells, float height) {
    const float kHalfCellYards = 25.0 / 12.0;
    return vec3(vec2(halfCells - 2 * camera.eyeCell) * kHalfCellYards, height) - camera.eyeFromCell;
}
