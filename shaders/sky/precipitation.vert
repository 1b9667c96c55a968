// Each drop or flake falls through a box that repeats across the world, and the copy nearest the eye is drawn.
// Boxes of several sizes keep the drops dense near the eye without wasting them far away.
#include "common/camera.glsl"
#include "common/hash.glsl"
#include "common/light.glsl"
#include "sky/sky.glsl"

uniform vec4 eyeInBoxes[WEATHER_BOXES];   // xyz: the eye within each box, from 0 to 1. w: the box's side in yards.
uniform vec3 travelInBoxes[WEATHER_BOXES];  // From 0 to 1. Each drop moves a whole multiple of it, so it wraps cleanly.
uniform vec3 streakYards;                 // How far a drop moves while the shutter is open.
uniform float radiusYards;
uniform float swayYards;
uniform float swayTurns;
uniform float opacity;
uniform float count;  // The number of drops. The last 32 fade in, so that it can change smoothly.

out vec2 place;  // From -1 to 1, across the drop and along it.
flat out vec4 colour;

void main() {
    int index = gl_InstanceID * QUADS_PER_INSTANCE + gl_VertexID / 6;
    vec4 start = random4(0x5000000u + uint(index));
    vec4 box = eyeInBoxes[index % WEATHER_BOXES];
    // Speeds vary from 0.8 to 1.3 of the nominal one, so that the drops do not fall as one sheet.
    float pace = floor(float(WEATHER_PACE) * (0.8 + 0.5 * start.w));
    vec3 inBox = fract(start.xyz + pace * travelInBoxes[index % WEATHER_BOXES] - box.xyz) - 0.5;
    float sway = kTurn * fract(pace * swayTurns + 97.0 * start.w);
    vec3 position = inBox * box.w + swayYards * vec3(cos(sway), sin(sway), 0.0);  // Eye-relative.

    // A drop under 1.5 pixels wide would flicker, so it is widened and made fainter.
    float yards = length(position);
    float radius = max(radiusYards, 0.75 * yards / camera.focalPixels);
    vec3 across = normalize(cross(position, vec3(streakYards.xy + 1e-4, -1.0)));
    vec3 along = normalize(cross(position, across));
    vec3 halfLength = 0.5 * streakYards;
    place = quadCorner(gl_VertexID);
    position += place.x * radius * across + place.y * (halfLength + radius * along * sign(dot(along, halfLength) + 1e-6));
    gl_Position = camera.clipFromRelative * vec4(position, 1.0);

    // Drops fade out before they wrap at the box's side, and near the eye, where they would be huge.
    float shown = (1.0 - smoothstep(0.38, 0.5, length(inBox))) * smoothstep(0.6, 1.6, yards) *
                  clamp((count - float(index)) / 32.0, 0.0, 1.0);
    // Tuned by eye: a greyish mix of the scene's light, with a floor that keeps drops visible at night.
    colour = vec4(min(vec3(0.16) + 0.5 * light.fogColour + 0.8 * light.ambient + 0.3 * light.direct, 1.0),
                  opacity * shown * visibility(yards) * sqrt(radiusYards / radius));
    colour.rgb = mix(colour.rgb, vec3(brightnessOf(colour.rgb)), 0.6);
    if (shown == 0.0) gl_Position = vec4(2.0, 2.0, 0.0, 1.0);
}
