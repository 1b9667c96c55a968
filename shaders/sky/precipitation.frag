#include "common/output.glsl"

uniform uint objectId;
in vec2 place;
flat in vec4 colour;

void main() {
    float alpha = colour.a * (1.0 - smoothstep(0.0, 1.0, dot(place, place)));
    emit(vec4(colour.rgb, alpha), objectId, alpha);
}
