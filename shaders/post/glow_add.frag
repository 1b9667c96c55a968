// The glow's last step. Blended, it gives mix(picture, blurred, haze) + glow * blurred^2.
#include "common/output.glsl"

layout(binding = UNIT_GLOW) uniform sampler2D source;
uniform float glow, haze;

void main() {
    vec3 blurred = textureLod(source, gl_FragCoord.xy / vec2(4 * textureSize(source, 0)), 0.0).rgb;
    emit(vec4((haze + glow * blurred) * blurred, haze), 0u, 0.0);
}
