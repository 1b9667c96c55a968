// Rivers, lakes and the sea: the light's own colours by depth, the animated texture added, and the sky mirrored.
#include "common/camera.glsl"
#include "common/light.glsl"
#include "common/output.glsl"
#include "shadows/maps.glsl"

layout(binding = UNIT_LIQUID) uniform sampler2DArray frames;
uniform float frameLayer;
uniform float frameWeight;  // 0 for a stand-in texture, which would only wash the colour out.
uniform vec4 shallow, deep;
uniform vec3 lowSky, highSky;
uniform vec3 towardGlitter, glitterColour;  // The direction and colour of the sun or a moon.
uniform uint objectId;

in vec3 position;  // Eye-relative.
in float depth;    // From 0 (shallow) to 1 (deep).
in vec2 texCoord;

// The share of waves that are tilted so as to mirror the sun. Their slopes are Gaussian (Cox and Munk, 1954), which
// stretches a low sun's image into a path.
float glitter(vec3 towardEye) {
    const float kMeanSquareSlope = 0.03;  // By their fit, a wind of about 5 m/s.
    vec3 halfway = towardEye + towardGlitter;
    return exp(-dot(halfway.xy, halfway.xy) / max(kMeanSquareSlope * halfway.z * halfway.z, 1e-9));
}

void main() {
    float yards = length(position);
    vec3 towardEye = -fromEye(position) / yards;
    vec4 body = mix(shallow, deep, depth);
    vec3 ripples = frameWeight * texture(frames, vec3(texCoord, frameLayer)).rgb;

    // Schlick's Fresnel term, softened by eye to a fourth power and a peak of 0.6, since waves show the eye steeper
    // faces than flat water would. There is no reflection from below.
    float steepness = towardEye.z;
    float grazing = (1.0 - steepness) * step(0.0, steepness);
    float mirror = 0.6 * grazing * grazing * grazing * grazing;
    // The reflection is `lowSky` at the horizon, and `highSky` from about 15 degrees up.
    vec3 colour = mix(body.rgb, mix(lowSky, highSky, min(4.0 * steepness, 1.0)), mirror);
    colour = min(colour + ripples * outdoorLight(vec3(0.0, 0.0, 1.0)), 1.0);
    colour = fogged(colour, position);

    // Glitter is far brighter than what the fog hides, so it carries farther. The ripple texture is dark, and its
    // gain was tuned by eye to break the sun's path into sparkles.
    float sparkle = glitter(towardEye) * grazing * (0.55 + 9.0 * ripples.g) * sqrt(visibilityOf(position, yards));
    sparkle *= glitterAt(position);
    colour += (1.0 - colour) * min(glitterColour * sparkle, 1.0);
    float opacity = mix(body.a, 1.0, mirror);
    emit(vec4(colour, opacity), objectId, opacity);
}
