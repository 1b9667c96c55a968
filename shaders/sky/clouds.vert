// A quad over the part of the picture that is above the horizon, which is level because a camera has no roll.
#include "common/camera.glsl"
#include "sky/sky.glsl"

uniform float marginPixels;  // How far below the horizon the quad reaches.

out vec3 ray;
out vec2 inPicture;  // From 0 to 1.

void main() {
    float horizonPixels = -camera.focalPixels * camera.forward.z / max(camera.up.z, 1e-6);
    vec2 clip = quadCorner(gl_VertexID);
    if (clip.y < 0.0) clip.y = clamp((horizonPixels - marginPixels) * 2.0 / camera.sizePixels.y, -1.0, 1.0);
    ray = rayThrough(clip);
    inPicture = 0.5 + 0.5 * clip;
    gl_Position = vec4(clip, 0.0, 1.0);
}
