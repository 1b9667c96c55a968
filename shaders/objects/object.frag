#include "objects/blend.glsl"
#include "objects/combine.glsl"
#include "objects/fog.glsl"
#include "objects/mip_level.glsl"
#define VARYING in
#include "objects/interface.glsl"

layout(binding = UNIT_OBJECT_TEXTURES) uniform sampler2DArray pages[2];

#if BLENDED || GENERAL
uniform bool beyondWater;

void cutAtWaterline() {
    if ((towardWater > 1.0) != beyondWater) discard;
}
#endif

#if GENERAL

void main() {
    vec4 first = sampleStage(pages[0], firstStage, firstUv);
    vec4 second = sampleStage(pages[1], secondStage, secondUvAndMix.xy);
    vec4 colour = combineBoth(ivec2(firstStage.y, secondStage.y), litColour, first, second, secondUvAndMix.z);
    cutAtWaterline();
    emitBlended(colour, blendMode, fogAt(position, fogShare), opacityAndFade.x, opacityAndFade.y, objectId);
}

#elif BLENDED

void main() {
    vec4 texel = sampleAtOwnLevel(pages[0], vec3(firstUv, firstLayer));
    if (firstStage.y == COMBINE_OPAQUE) texel.a = 1.0;
    cutAtWaterline();
    emitBlended(litColour * texel, blendMode, fog, opacityAndFade.x, opacityAndFade.y, objectId);
}

#else

void main() {
#if KEYED
    vec4 texel = sampleAtOwnLevel(pages[0], vec3(firstUv, firstLayer));
    if (texel.a < kAlphaKey) discard;
#else
    vec4 texel = texture(pages[0], vec3(firstUv, firstLayer));
#endif
#if WALL
    vec4 air = fogAt(position, fogShare);
    emit(vec4(mix(air.rgb, min(litColour * texel.rgb, 1.0), air.a), 1.0), objectId, 1.0);
#else
    emit(vec4(litColour * texel.rgb + fog, 1.0), objectId, 1.0);
#endif
}

#endif
