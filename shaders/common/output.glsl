// Every fragment of the picture leaves through here, so that any pixel can be traced to the object that drew it.
#include "common/bindings.h"

layout(location = OUTPUT_COLOUR) out vec4 outColour;
layout(location = OUTPUT_ID) out vec4 outId;

const float kNoticeable = 0.04;

vec3 bytesOfId(uint objectId) {
    return vec3((uvec3(objectId) >> uvec3(0, 8, 16)) & 255u) / 255.0;
}

// `presence` is how much the fragment adds to its pixel: 1 if opaque, its alpha if blended, its brightness if added.
// One too faint to notice leaves the id of what is behind it.
void emit(vec4 colour, uint objectId, float presence) {
    outColour = colour;
    outId = vec4(bytesOfId(objectId), step(kNoticeable, presence));
}

#if SHADOWS
layout(location = OUTPUT_SUNLIGHT) out vec4 outSunlight;
#endif

// What a shadow would take from the emitted colour; shadows/shade.frag does the taking. It is blended as the colour is.
// An alpha marks a surface that has already taken its own shadow.
void emitSunlight(vec4 sunlight) {
#if SHADOWS
    outSunlight = sunlight;
#endif
}
