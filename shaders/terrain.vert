// The ground. LAYERS is how many textures a chunk blends, and EFFECTS whether they may scroll or glow.
#include "common/camera.glsl"
#include "common/lamps.glsl"
#include "common/light.glsl"

// world::TerrainVertex
layout(location = 0) in ivec2 gridPosition;
layout(location = 1) in float height;
layout(location = 2) in vec3 normal;
layout(location = 3) in vec3 colour;
layout(location = 4) in vec2 halfCellsInChunk;
// frame::TerrainInstance
layout(location = 5) in vec4 chunkTextureLayers;
layout(location = 6) in vec4 chunkUnlit;
layout(location = 7) in float chunkMapLayer;
layout(location = 8) in vec4 chunkScrollS;
layout(location = 9) in vec4 chunkScrollT;
layout(location = 10) in vec4 chunkGlossy;
layout(location = 11) in uvec4 chunkLamps;
layout(location = 12) in vec4 chunkMapChannels;

#define VARYING out
#include "terrain_interface.glsl"

// Neighbouring chunks go through different variants, and must meet at exactly the same points.
invariant gl_Position;

void main() {
    position = relativeFromGrid(gridPosition, height);
    gl_Position = camera.clipFromRelative * vec4(position, 1.0);
    vec3 unitNormal = normal * inversesqrt(max(dot(normal, normal), 1.0));
    vec3 ambient = light.ambient + lampLight(chunkLamps, position, unitNormal);
    litTint = 2.0 * colour * min(ambient + light.direct * facing(unitNormal), 1.0);
#if SHADOWS
    shadedTint = 2.0 * colour * min(ambient, 1.0);
#endif
#if SPECULAR
    highlight = min(highlightOn(position, unitNormal, 20.0), 1.0);
    glossy = chunkGlossy;
#endif
    cell = 0.5 * halfCellsInChunk;
    textureLayers = chunkTextureLayers;
    mapLayer = chunkMapLayer;
    mapChannels = chunkMapChannels;
#if EFFECTS
    tint = 2.0 * colour;
    unlit = chunkUnlit;
    scrollS = chunkScrollS;
    scrollT = chunkScrollT;
#endif
}
