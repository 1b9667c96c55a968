// The driver saves time by blending two mip levels only in the middle half of the way between them. It does so where it
// chooses the level, and takes a shader's own level as it is.
#if FRAGMENT
vec4 sampleNarrowly(sampler2DArray page, vec3 at) {
    vec2 size = vec2(textureSize(page, 0).xy);
    float level = log2(max(max(length(dFdx(at.xy) * size), length(dFdy(at.xy) * size)), 1.0));
    return textureLod(page, at, floor(level) + clamp(2.0 * fract(level) - 0.5, 0.0, 1.0));
}
#define texture sampleNarrowly
#endif
