// Magma and slime: the texture itself, opaque and unlit.
#include "common/light.glsl"
#include "common/output.glsl"

layout(binding = UNIT_LIQUID) uniform sampler2DArray frames;
uniform float frameLayer;
uniform uint objectId;

in vec3 position;
in vec2 texCoord;

void main() {
    emit(vec4(fogged(texture(frames, vec3(texCoord, frameLayer)).rgb, position), 1.0), objectId, 1.0);
}
