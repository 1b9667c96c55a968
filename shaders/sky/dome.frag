#include "common/output.glsl"
#include "sky/dither.glsl"
#include "sky/dome.glsl"

uniform uint objectId;
in vec3 ray;

void main() {
    emit(vec4(domeColour(normalize(ray)) + dither(), 1.0), objectId, 1.0);
}
