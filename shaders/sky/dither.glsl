// An offset of up to half a step of an 8-bit channel, which turns the bands of a slow gradient into a fine pattern.
// It is Bayer's 4 x 4 matrix: unlike noise, that leaves a picture small on disk.
float dither() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    int mixed = pixel.x ^ pixel.y;
    int rank = (mixed & 1) << 3 | (pixel.y & 1) << 2 | (mixed & 2) | (pixel.y & 2) >> 1;
    return (float(rank) - 7.5) / (16.0 * 255.0);
}
