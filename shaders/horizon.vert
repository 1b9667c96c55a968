// The distant ground of a WDL.
#include "common/camera.glsl"

// world::GridPosition
layout(location = 0) in ivec2 gridPosition;
layout(location = 1) in float height;

out vec3 position;

void main() {
    position = relativeFromGrid(gridPosition, height);
    gl_Position = camera.clipFromRelative * vec4(position, 1.0);
}
