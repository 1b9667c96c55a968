// Mip levels that do not depend on the driver. OpenGL lets each driver approximate a pixel's footprint in its own way,
// and an alpha test turns the slightest change of level into pixels that are there or not.

// The square of the longer side of the pixel's footprint, in texels of level 0. It is at least 1.
float footprintSquared(vec2 uv, vec2 size) {
    vec2 alongX = dFdx(uv) * size, alongY = dFdy(uv) * size;
    return max(max(dot(alongX, alongX), dot(alongY, alongY)), 1.0);
}

// log2 at the powers of two, and a straight line between them, which is what a float's bits spell.
float linearLog2(float x) {
    return float(floatBitsToInt(x) - floatBitsToInt(1.0)) / 8388608.0;
}

// A value as the first pixel of this 2x2 quad has it. Some drivers take derivatives for each pixel and others once for
// the quad, where this changes nothing, so it brings the two kinds together.
float atQuadOrigin(float value) {
    vec2 fromOrigin = vec2(ivec2(gl_FragCoord.xy) & 1);
    value -= dFdx(value) * fromOrigin.x;
    return value - dFdy(value) * fromOrigin.y;
}

// Takes the place of texture(). The formula is the one that llvmpipe follows, so there both give the same bytes.
vec4 sampleAtOwnLevel(sampler2DArray page, vec3 at) {
    float level = 0.5 * linearLog2(footprintSquared(at.xy, vec2(textureSize(page, 0).xy)));
    return textureLod(page, at, atQuadOrigin(level));
}
