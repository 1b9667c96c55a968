#include "common/output.glsl"
#include "sky/dither.glsl"
#include "sky/sky.glsl"

uniform uint objectId;
in vec2 place;
flat in vec3 colour;
flat in float discShare;

vec2 complexProduct(vec2 a, vec2 b) {
    return vec2(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);
}

// A soft bloom with uneven rays, its weights tuned by eye. Powers of a unit complex number give the sines and cosines
// of multiples of its angle: here 6 and 14 rays, turned 16 degrees so that they do not line up with the picture.
float glare(float radius) {
    vec2 once = complexProduct(place, vec2(0.96, 0.28)) / max(radius, 1e-4);
    vec2 twice = complexProduct(once, once);
    vec2 fourfold = complexProduct(twice, twice);
    vec2 sixfold = complexProduct(fourfold, twice);
    vec2 tenfold = complexProduct(sixfold, fourfold);
    float rays = 0.5 + 0.3 * sixfold.x + 0.2 * complexProduct(tenfold, fourfold).y;
    float left = max(1.0 - radius, 0.0);
    return left * left * (0.24 + (0.3 + 0.3 * rays * rays) / (1.0 + 40.0 * radius * radius));
}

// The image of a six-bladed iris: a hexagon, rounded by mixing in a circle, with a soft edge and a brighter rim.
float ghost(float radius) {
    vec2 folded = abs(place);
    float edge = mix(max(folded.y, dot(folded, vec2(0.866, 0.5))) * 1.12, radius, 0.35);
    return (1.0 - smoothstep(0.82, 1.0, edge)) * (0.7 + 0.5 * edge * edge);
}

void main() {
    float radius = length(place);
    vec3 added = colour * (discShare > 0.0 ? glare(radius) : ghost(radius));
    // The sun's disc is already white, so its pixels keep the sun's object id.
    emit(vec4(added + dither() * step(0.002, added), 1.0), objectId, brightnessOf(added) * step(discShare, radius));
}
