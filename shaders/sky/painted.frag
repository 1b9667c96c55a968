#include "common/colour.glsl"
#include "common/output.glsl"
#include "sky/dome.glsl"

layout(binding = UNIT_STOCK_ART) uniform sampler2DArray art;
uniform float artLayer;
uniform vec4 tint;
uniform uint objectId;

in vec2 place;
in vec3 ray;
flat in float strength;

void main() {
    vec4 colour = tint * texture(art, vec3(0.5 + vec2(0.5, -0.5) * place, artLayer));
    float alpha = colour.a * strength;
#if GLARE
    emit(vec4(colour.rgb * alpha, 0.0), objectId, brightnessOf(colour.rgb) * alpha);
#else
    // The client blends a disc over the stars and then adds the dome. Ours is already there, so it is put back.
    vec3 direction = normalize(ray);
    alpha *= clamp(30.0 * direction.z, 0.0, 1.0);
    emit(vec4(min(domeColour(direction) + colour.rgb, 1.0), 1.0) * alpha, objectId, brightnessOf(colour.rgb) * alpha);
#endif
}
