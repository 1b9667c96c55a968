// Numbers that C++ and GLSL must agree on. Both include this file.

#define OUTPUT_COLOUR 0
#define OUTPUT_ID 1
#define OUTPUT_SUNLIGHT 2

#define BLOCK_CAMERA 0
#define BLOCK_LIGHT 1
#define BLOCK_LAMPS 2
#define BLOCK_SKY 3
#define BLOCK_SHADOWS 4

#define TEXTURE_UNITS 8  // Passes use the units below this.

#define UNIT_TERRAIN_LAYERS 0  // Four of them.
#define UNIT_TERRAIN_MAPS 4
#define UNIT_LIQUID 0
#define UNIT_OBJECT_TEXTURES 0  // Two of them.
#define UNIT_OBJECT_POSES 2
#define UNIT_SCENE_DEPTH 0
#define UNIT_CLOUDS 0
#define UNIT_SCENE_COLOUR 1
#define UNIT_SCENE_SUNLIGHT 1
#define UNIT_STOCK_ART 1
#define UNIT_GLOW 2
#define UNIT_SHADOW_DEPTH 5
#define UNIT_SHADOW_IDS 6

#define QUADS_PER_INSTANCE 100  // softpipe restarts gl_VertexID within a draw of over 4,096 vertices.
#define DOME_COLUMNS 48
#define DOME_ROWS_ABOVE 30
#define DOME_ROWS_BELOW 10
#define CLOUD_OCTAVES 6
#define CLOUD_PERIOD 256  // The cells after which the clouds' noise repeats.
#define FLARE_GHOSTS 6
#define WEATHER_BOXES 3
#define WEATHER_PACE 16  // Drops fall at whole multiples of one speed, and this is the usual multiple.

#define LAMP_SLOTS 256  // Slot 0 holds no lamp.
#define SHADOW_CASCADES 3
#define SHADOW_MAPS 4             // The cascades and the glitter's map, which share a texture two by two.
#define SHADOW_DEPTH_YARDS 16384  // The range of a shadow map's depth.
