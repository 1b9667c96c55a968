#include "common/output.glsl"
#include "sky/dither.glsl"

uniform uint objectId;
in vec3 colour;

void main() {
    emit(vec4(colour + dither(), 1.0), objectId, 1.0);
}
