// The ground in a shadow map.
#include "common/output.glsl"

uniform uint objectId;

void main() {
    emit(vec4(0.0), objectId, 1.0);
}
