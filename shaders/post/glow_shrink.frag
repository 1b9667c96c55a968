// The glow's first step: the mean of each block of 4 by 4 pixels.
#include "common/output.glsl"

layout(binding = UNIT_GLOW) uniform sampler2D source;

void main() {
    ivec2 first = 4 * ivec2(gl_FragCoord.xy), last = textureSize(source, 0) - 1;
    vec3 sum = vec3(0.0);
    for (int i = 0; i < 16; ++i) sum += texelFetch(source, min(first + ivec2(i & 3, i >> 2), last), 0).rgb;
    emit(vec4(sum / 16.0, 1.0), 0u, 0.0);
}
