// An object in a shadow map.
#include "common/output.glsl"
#include "objects/mip_level.glsl"

#define VARYING in
#include "objects/interface.glsl"

layout(binding = UNIT_OBJECT_TEXTURES) uniform sampler2DArray page;

void main() {
#if KEYED
    // A map sees leaves at coarse levels, where the picture's own alpha key would leave nothing of them.
    if (sampleAtOwnLevel(page, vec3(firstUv, firstLayer)).a < 0.5) discard;
#endif
    emit(vec4(0.0), objectId, 1.0);
}
