#include "objects/blend.glsl"
#include "objects/combine.glsl"
#include "objects/fog.glsl"
#include "objects/mip_level.glsl"
#include "shadows/maps.glsl"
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
    vec4 lit = litColour;
#if SHADOWS
    lit.rgb = mix(shadedColour, lit.rgb, sunAt(position));
#endif
    vec4 colour = combineBoth(ivec2(firstStage.y, secondStage.y), lit, first, second, secondUvAndMix.z);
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

#elif CLUTTER

void main() {
    vec4 texel = sampleAtOwnLevel(pages[0], vec3(firstUv, firstLayer));
    float alpha = texel.a * fade;
    if (alpha < 128.0 / 255.0) discard;
    emit(vec4(litColour * texel.rgb + fog, 1.0) * alpha, objectId, alpha);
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
#if SHADOWS && WALL
    emitSunlight(vec4((min(litColour * texel.rgb, 1.0) - min(shadedColour * texel.rgb, 1.0)) * air.a, 0.0));
#elif SHADOWS
    emitSunlight(vec4((litColour - shadedColour) * texel.rgb, 0.0));
#endif
}

#endif
