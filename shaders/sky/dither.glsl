// Ordered dither of up to half an 8-bit step, which hides the banding of slow gradients. It uses Bayer's 4 x 4 matrix,
// because that compresses better than noise does.
float dither() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    int mixed = pixel.x ^ pixel.y;
    int rank = (mixed & 1) << 3 | (pixel.y & 1) << 2 | (mixed & 2) | (pixel.y & 2) >> 1;
    return (float(rank) - 7.5) / (16.0 * 255.0);
}
