// Quad 0 is the glare round the sun. The others are ghosts, on the line from it through the picture's centre.
#include "sky/sun_cover.glsl"

uniform float strength;

out vec2 place;  // From -1 to 1.
flat out vec3 colour;
flat out float discShare;  // The sun's radius over the quad's, or 0 for a ghost.

struct Ghost {
    float along;  // 1 at the sun, 0 at the centre.
    float size;   // The radius, in picture heights.
    vec3 colour;
};
// Placed by eye to suggest a camera lens: uneven in spacing and size, warm and cool, and the largest the faintest.
const Ghost kGhosts[FLARE_GHOSTS] = Ghost[](
    Ghost(0.55, 0.022, vec3(0.10, 0.08, 0.03)), Ghost(0.28, 0.048, vec3(0.05, 0.06, 0.02)),
    Ghost(-0.22, 0.016, vec3(0.06, 0.11, 0.10)), Ghost(-0.48, 0.07, vec3(0.06, 0.03, 0.06)),
    Ghost(-0.7, 0.034, vec3(0.09, 0.06, 0.02)), Ghost(-1.1, 0.13, vec3(0.015, 0.035, 0.05)));

void main() {
    int quad = gl_VertexID / 6;
    vec4 sun = clipFromDirection(towardDisc);
    vec2 centre = sun.xy / sun.w;
    float pixels = discReach * discRadius * camera.focalPixels;
    float share = strength * visibleShare();
    colour = share * sunTint();
    discShare = 1.0 / discReach;
    if (quad > 0) {
        Ghost ghost = kGhosts[quad - 1];
        // Ghosts would pile up on a sun in the very centre.
        colour *= ghost.colour * smoothstep(0.0, 0.25, length(centre));
        centre *= ghost.along;
        pixels = ghost.size * camera.sizePixels.y;
        discShare = 0.0;
    }
    place = quadCorner(gl_VertexID);
    gl_Position = share > 0.0 ? vec4(centre + place * pixels * 2.0 / camera.sizePixels, 0.0, 1.0) : vec4(2.0, 2.0, 0.0, 1.0);
}
