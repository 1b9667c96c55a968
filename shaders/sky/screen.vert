// One triangle that covers the picture, behind the whole world.
#include "common/camera.glsl"

out vec3 ray;

void main() {
    vec2 clip = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0;
    ray = rayThrough(clip);
    gl_Position = vec4(clip, 0.0, 1.0);
}
