#include "common/output.glsl"
#include "sky/sky.glsl"

uniform uint objectId;
in vec2 offset;
flat in vec3 colour;

void main() {
    // A Gaussian, less its value at the quad's edge (3.2 standard deviations), so that the quad has no outline.
    vec3 spot = min(colour * max(exp(-0.5 * dot(offset, offset)) - 0.006, 0.0), 1.0);
    emit(vec4(spot, 1.0), objectId, brightnessOf(spot));
}
