// Darkens what lies under a creature. With TRACES, writes the creature's id instead.
#include "common/light.glsl"
#include "common/output.glsl"
#include "shadows/blob.glsl"
#include "shadows/receiver.glsl"

layout(binding = UNIT_STOCK_ART) uniform sampler2DArray art;
uniform float artLayer;  // Negative without the client's texture.
uniform float opacity;
uniform uint objectId;

float darknessAt(vec2 radii) {
    vec4 texel = textureLod(art, vec3(0.5 + 0.5 * radii, artLayer), 0.0);
    return artLayer < 0.0 ? 0.5 * (1.0 - smoothstep(0.4, 1.0, length(radii))) : texel.a * (1.0 - texel.g);
}

void main() {
    vec3 position = receiver(), radii = (position - feet) / radius;
    if (max(abs(radii.x), abs(radii.y)) > 1.0) discard;
    float nearness = 1.0 - smoothstep(0.5 * kBlobReach, kBlobReach, abs(radii.z));
    float darkness = darknessAt(radii.xy) * opacity * nearness * visibilityOf(position, length(position));
#if TRACES
    if (darkness < kNoticeable) discard;
    emit(vec4(bytesOfId(objectId), 1.0), 0u, 0.0);
#else
    emit(vec4(0.0, 0.0, 0.0, darkness), 0u, 0.0);
#endif
}
