#include "common/camera.glsl"

// world::LiquidVertex
layout(location = 0) in vec3 surfacePosition;
layout(location = 1) in float surfaceDepth;
layout(location = 2) in vec2 surfaceTexCoord;

uniform mat4 relativeFromSurface;
uniform vec2 scroll;

out vec3 position;
out float depth;
out vec2 texCoord;

void main() {
    position = (relativeFromSurface * vec4(surfacePosition, 1.0)).xyz;
    gl_Position = camera.clipFromRelative * vec4(position, 1.0);
    depth = surfaceDepth;
    texCoord = surfaceTexCoord + scroll;
}
