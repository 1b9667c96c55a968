// The blend modes, brought to the three states of frame::ObjectMix.
#include "common/colour.glsl"
#include "common/output.glsl"
#include "objects/modes.h"

const float kAlphaKey = 224.0 / 255.0;

// `opacity` is the batch's own, which colour.a includes. `fade` is a skybox's weight, for the mode that ignores alpha.
void emitBlended(vec4 colour, int mode, vec4 fog, float opacity, float fade, uint objectId) {
    float least = mode == BLEND_OPAQUE ? -1.0 : mode == BLEND_ALPHA_KEY ? kAlphaKey * opacity : 1.0 / 255.0;
    if (colour.a < least) discard;
    colour = clamp(colour, 0.0, 1.0);

    vec4 result;
    float presence;
    if (mode <= BLEND_ALPHA) {
        presence = mode == BLEND_ALPHA || opacity < FULL_OPACITY ? colour.a : 1.0;
        result = vec4(mix(fog.rgb, colour.rgb, fog.a), 1.0) * presence;
    } else if (mode <= BLEND_ADD) {
        result = vec4(colour.rgb * (fog.a * (mode == BLEND_ADD ? colour.a : fade)), 0.0);
        presence = brightnessOf(result.rgb);
    } else {
        vec3 factor = mode == BLEND_MULTIPLY ? colour.rgb : mode == BLEND_MULTIPLY_2X ? 2.0 * colour.rgb : 1.0 + colour.rgb;
        factor = mix(vec3(1.0), factor, fog.a * opacity);
        result = vec4(factor / 2.0, 0.5);
        presence = brightnessOf(abs(factor - 1.0));
    }
    emit(result, objectId, presence);
    emitSunlight(mode >= BLEND_MULTIPLY ? result : vec4(0.0, 0.0, 0.0, result.a));
}
