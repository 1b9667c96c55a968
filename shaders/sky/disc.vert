#include "common/camera.glsl"
#include "sky/disc.glsl"
#include "sky/sky.glsl"

out vec2 place;  // In disc radii, right and up from the centre.

void main() {
    place = discReach * quadCorner(gl_VertexID);
    gl_Position = clipFromDirection(rayAt(place));
    gl_Position.z = 0.0;
}
