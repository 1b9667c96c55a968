#include "common/camera.glsl"
#include "common/light.glsl"
#include "common/output.glsl"

uniform uint objectId;

in vec3 position;

void main() {
    // It begins where the real ground ends, which is the fog's colour by then, so the join does not show.
    if (length(position) < camera.viewYards) discard;
    emit(vec4(fogToward(normalize(position)), 1.0), objectId, 1.0);
    emitSunlight(vec4(0.0));
}
