// Rivers, lakes and the sea: the light's own colours by depth, with the animated texture added.
#include "common/light.glsl"
#include "common/output.glsl"

layout(binding = UNIT_LIQUID) uniform sampler2DArray frames;
uniform float frameLayer;
uniform float frameWeight;  // 0 for a stand-in, which would only wash the colour out.
uniform vec4 shallow, deep;
uniform uint objectId;

in vec3 position;
in float depth;
in vec2 texCoord;

void main() {
    vec4 body = mix(shallow, deep, depth);
    vec3 ripples = frameWeight * texture(frames, vec3(texCoord, frameLayer)).rgb;
    vec3 colour = min(body.rgb + ripples * outdoorLight(vec3(0.0, 0.0, 1.0)), 1.0);
    emit(vec4(fogged(colour, position), body.a), objectId, body.a);
}
