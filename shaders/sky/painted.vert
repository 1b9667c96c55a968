// One of the client's discs, or with GLARE the sun's glare, which is only as strong as the sun is in sight.
#include "sky/sun_cover.glsl"

out vec2 place;  // From -1 to 1.
out vec3 ray;
flat out float strength;

void main() {
    place = quadCorner(gl_VertexID);
    ray = rayAt(discReach * place);
    gl_Position = clipFromDirection(ray);
    gl_Position.z = 0.0;
#if GLARE
    strength = visibleShare();
#else
    strength = 1.0;
#endif
}
