// Composites the cloud texture that cloud_layer.frag drew over the sky.
#include "common/output.glsl"

layout(binding = UNIT_CLOUDS) uniform sampler2D layer;
uniform uint objectId;
in vec2 inPicture;

void main() {
    vec4 cloud = textureLod(layer, inPicture, 0.0);
    emit(cloud, objectId, cloud.a);
}
