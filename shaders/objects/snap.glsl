// Keeps vertices off the pixels' centres. Otherwise a vertical edge that almost touches a column of centres covers it
// on some drivers only.
#include "common/camera.glsl"

// Moves a vertex, by at most 1/256 of a pixel, onto a grid that 8 bits of subpixel precision hold exactly and that
// misses every pixel's centre.
vec4 offPixelCentres(vec4 clip) {
    vec2 steps = 64.0 * camera.sizePixels;
    vec2 snapped = (floor(clip.xy / clip.w * steps) + 0.5) / steps;
#if COARSE_SUBPIXEL_STEPS
    // A coarser rasteriser would round a vertex that is near a centre back onto it, so stay one of its steps away.
    vec2 pixels = (snapped + 1.0) * 0.5 * camera.sizePixels;
    vec2 fromCentre = fract(pixels) - 0.5;
    vec2 shortfall = max(1.0 / float(COARSE_SUBPIXEL_STEPS) - abs(fromCentre), 0.0);
    snapped += sign(fromCentre) * shortfall * 2.0 / camera.sizePixels;
#endif
    return clip.w > camera.nearYards ? vec4(snapped * clip.w, clip.zw) : clip;
}
