// The glow's second step, once across and once down.
#include "common/output.glsl"

layout(binding = UNIT_GLOW) uniform sampler2D source;
uniform vec2 along;

void main() {
    const float kWeights[7] = float[](1.0, 1.0, 3.0, 6.0, 3.0, 1.0, 1.0);
    vec3 sum = vec3(0.0);
    for (int i = 0; i < 7; ++i) {
        ivec2 at = ivec2(gl_FragCoord.xy) + (i - 3) * ivec2(along);
        sum += kWeights[i] * texelFetch(source, clamp(at, ivec2(0), textureSize(source, 0) - 1), 0).rgb;
    }
    emit(vec4(sum / 16.0, 1.0), 0u, 0.0);
}
