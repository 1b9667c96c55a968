// Each vertex lands up to 1/256 of a pixel away. The offset is a hash of the position, so that no cracks open.
#include "common/camera.glsl"

#if !FRAGMENT
vec4 jittered(vec4 clip) {
    uvec2 bits = floatBitsToUint(clip.xy);
    uvec2 random = ((bits.x ^ bits.y) * uvec2(0x9E3779B1u, 0x85EBCA6Bu)) >> 24u;
    vec2 pixels = (vec2(random) / 127.5 - 1.0) / 256.0;
    return vec4(clip.xy + 2.0 * pixels / camera.sizePixels * clip.w, clip.zw);
}

// Turns the shader's `void main() {` into a main of ours that calls the shader's own.
#define main() ownMain(); void main() { ownMain(); gl_Position = jittered(gl_Position); } void ownMain()
#endif
