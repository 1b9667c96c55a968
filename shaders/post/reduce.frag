// Makes the picture from its samples. Each counts by the area that it shares with the pixel.
#include "common/output.glsl"

layout(binding = UNIT_SCENE_COLOUR) uniform sampler2D sampleColours;
layout(binding = UNIT_SCENE_DEPTH) uniform sampler2D sampleDepths;
uniform vec2 pictureSize;

void main() {
    ivec2 size = textureSize(sampleColours, 0), picture = ivec2(pictureSize), pixel = ivec2(gl_FragCoord.xy);
    // In units of which a pixel is `size` wide and a sample `picture`, so that all the edges are whole numbers.
    ivec2 low = pixel * size, high = low + size;
    ivec2 first = low / picture;
    vec3 sum = vec3(0.0);
    for (int y = first.y; y * picture.y < high.y; ++y) {
        for (int x = first.x; x * picture.x < high.x; ++x) {
            vec2 overlap = vec2(min(high, ivec2(x + 1, y + 1) * picture) - max(low, ivec2(x, y) * picture));
            sum += overlap.x * overlap.y * texelFetch(sampleColours, ivec2(x, y), 0).rgb;
        }
    }
    emit(vec4(sum / (float(size.x) * float(size.y)), 1.0), 0u, 0.0);
    gl_FragDepth = texelFetch(sampleDepths, (low + high) / (2 * picture), 0).r;
}
