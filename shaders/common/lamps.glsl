// Models' own point lights: torches, lanterns and fires.
#include "common/bindings.h"

// passes::LampBlock
layout(std140, binding = BLOCK_LAMPS) uniform Lamps {
    vec4 positions[LAMP_SLOTS];  // Eye-relative.
    vec4 colours[LAMP_SLOTS];
} lamps;

// The light that a frame::LampSet sheds on a surface, with the client's fixed attenuation.
vec3 lampLight(uvec4 slots, vec3 position, vec3 normal) {
    vec3 sum = vec3(0.0);
#if CLIENT_WORLD
    for (int k = 0; k < 4 && slots[k] != 0u; ++k) {
        vec3 toward = lamps.positions[slots[k]].xyz - position;
        float yards = max(length(toward), 1e-3);
        sum += lamps.colours[slots[k]].rgb * (max(dot(normal, toward), 0.0) / (yards * yards * (0.7 + 0.03 * yards)));
    }
#endif
    return sum;
}
