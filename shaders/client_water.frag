// Rivers, lakes and the sea as the client draws them: a ramp of the light's colours by depth, lit, with the animated
// texture added. The ripples are in the texture's alpha, and nothing is mirrored.
#include "common/light.glsl"
#include "common/output.glsl"

layout(binding = UNIT_LIQUID) uniform sampler2DArray frames;
uniform float frameLayer;
uniform float frameWeight;  // 0 for a stand-in texture, which would only wash the colour out.
uniform vec4 shallow, deep;
uniform vec2 ramp;  // The place between them is x, plus y times the depth.
uniform bool isIndoors;
uniform uint objectId;

in vec3 position;  // Eye-relative.
in float depth;
in vec2 texCoord;

void main() {
    const vec3 kUp = vec3(0.0, 0.0, 1.0);
    vec4 body = mix(shallow, deep, clamp(ramp.x + ramp.y * depth, 0.0, 1.0));
    vec4 ripples = frameWeight * texture(frames, vec3(texCoord, frameLayer));
    vec3 colour = body.rgb * (isIndoors ? vec3(1.0) : outdoorLight(kUp)) + ripples.rgb + 0.25 * ripples.a;
#if SPECULAR
    if (!isIndoors) colour += ripples.a * highlightOn(position, kUp, 6.0);
#endif
    emit(vec4(fogged(min(colour, 1.0), position), body.a), objectId, body.a);
}
