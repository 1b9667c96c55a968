// Each star is a quad, whose direction, brightness, colour and twinkle are hashed from its index.
#include "common/camera.glsl"
#include "common/hash.glsl"
#include "sky/sky.glsl"

uniform mat3 worldFromSky;
uniform float intensity;
uniform float twinkleTurns;  // From 0 to 1. Each star's rate is a whole number of times this, so the wrap is seamless.

out vec2 offset;  // In standard deviations of the star's spot.
flat out vec3 colour;

void main() {
    const float kReach = 3.2;  // Half the quad's side, in standard deviations. stars.frag's cut-off depends on it.
    uint index = uint(gl_InstanceID * QUADS_PER_INSTANCE + gl_VertexID / 6);
    vec4 place = random4(2u * index);
    vec4 look = random4(2u * index + 1u);
    vec3 direction = worldFromSky * onSphere(place.xy);

    // Brightness follows a power law: as in a real sky, faint stars far outnumber bright ones. The numbers were tuned
    // by eye, for a dim field in which a few stars stand out.
    float magnitude = min(0.1 / pow(look.x + 0.002, 0.52), 1.5);
    // A spot's standard deviation is about 0.05 degrees, and more for a bright star. Under half a pixel it would
    // flicker as it moved, so a smaller one is widened and dimmed.
    float truePixels = min(camera.focalPixels * 0.0009, 1.0) * (0.75 + 0.6 * magnitude);
    float pixels = max(truePixels, 0.55);

    // Tuned by eye: a gentle twinkle, extinction below about 13 degrees, and mostly blue-white stars with some orange.
    float twinkle = sin(kTurn * fract(twinkleTurns * floor(16.0 + 40.0 * look.z) + look.w));
    float air = smoothstep(0.01, 0.22, direction.z);
    vec3 tint = mix(vec3(0.72, 0.83, 1.0), vec3(1.0, 0.85, 0.68), look.y * look.y);
    colour = tint * intensity * air * magnitude * 2.0 * sqrt(min(truePixels / pixels, 1.0)) * (1.0 + 0.22 * twinkle);

    offset = kReach * quadCorner(gl_VertexID);
    gl_Position = clipFromDirection(direction);
    gl_Position.xy += offset * pixels * 2.0 / camera.sizePixels * gl_Position.w;
    gl_Position.z = 0.0;
    if (air == 0.0) gl_Position = vec4(2.0, 2.0, 0.0, 1.0);
}
