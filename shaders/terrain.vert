// The ground. LAYERS is how many textures a chunk blends, and EFFECTS whether they may scroll or glow.
#include "common/camera.glsl"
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

out vec3 position;
out vec3 litTint;
out vec2 cell;
flat out vec4 textureLayers;
flat out float mapLayer;
#if EFFECTS
out vec3 tint;
flat out vec4 unlit, scrollS, scrollT;
#endif

// Neighbouring chunks go through different variants, and must meet at exactly the same points.
invariant gl_Position;

void main() {
    position = relativeFromGrid(gridPosition, height);
    gl_Position = camera.clipFromRelative * vec4(position, 1.0);
    litTint = 2.0 * colour * outdoorLight(normal * inversesqrt(max(dot(normal, normal), 1.0)));
    cell = 0.5 * halfCellsInChunk;
    textureLayers = chunkTextureLayers;
    mapLayer = chunkMapLayer;
#if EFFECTS
    tint = 2.0 * colour;
    unlit = chunkUnlit;
    scrollS = chunkScrollS;
    scrollT = chunkScrollT;
#endif
}
