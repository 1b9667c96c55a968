// A sphere whose vertices crowd where its colour changes fastest: at the horizon, and beneath the sun.
#include "common/camera.glsl"
#include "sky/dome.glsl"

out vec3 colour;

void main() {
    ivec2 node = ivec2(gl_VertexID / 6, gl_InstanceID) + ivec2(max(quadCorner(gl_VertexID), 0.0));

    // From -1 up to 1. The last column is the first again, so that the seam closes exactly.
    float around = float(2 * (node.x % DOME_COLUMNS) - DOME_COLUMNS) / float(DOME_COLUMNS);
    // The linear terms set the spacing where it is finest: 0.3 of even spacing beneath the sun, 0.1 at the horizon.
    float bearing = 0.5 * kTurn * around * (0.3 + 0.7 * abs(around));
    int row = node.y - DOME_ROWS_BELOW;
    float up = float(row) / float(row < 0 ? DOME_ROWS_BELOW : DOME_ROWS_ABOVE);
    float elevation = 0.25 * kTurn * up * (0.1 + 0.9 * abs(up));

    vec2 level = mat2(light.glowHeading, -light.glowHeading.y, light.glowHeading.x) * vec2(cos(bearing), sin(bearing));
    vec3 direction = vec3(abs(up) < 1.0 ? cos(elevation) * level : vec2(0.0), sin(elevation));
    colour = domeColour(direction);
    gl_Position = clipFromDirection(direction);
}
