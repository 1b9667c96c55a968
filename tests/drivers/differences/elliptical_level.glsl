// The driver takes its mip level from the major axis of the pixel's elliptical footprint, which Direct3D 11.3
// (section 7.18.11) describes as the ideal, and not from the longer of the footprint's two sides.
#if FRAGMENT
vec4 sampleByEllipse(sampler2DArray page, vec3 at) {
    vec2 size = vec2(textureSize(page, 0).xy);
    vec2 alongX = dFdx(at.xy) * size, alongY = dFdy(at.xy) * size;
    float xx = dot(alongX, alongX), yy = dot(alongY, alongY), xy = dot(alongX, alongY);
    float majorSquared = 0.5 * (xx + yy + length(vec2(xx - yy, 2.0 * xy)));
    return textureLod(page, at, 0.5 * log2(max(majorSquared, 1.0)));
}
#define texture sampleByEllipse
#endif
