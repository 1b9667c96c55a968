// Numbers that C++ and GLSL must agree on. Both include this file.

#define OUTPUT_COLOUR 0
#define OUTPUT_ID 1

#define BLOCK_CAMERA 0
#define BLOCK_LIGHT 1
#define BLOCK_PASS 2  // A pass's own.

#define TEXTURE_UNITS 8  // Passes use the units below this.

#define UNIT_TERRAIN_LAYERS 0  // Four of them.
#define UNIT_TERRAIN_MAPS 4
#define UNIT_LIQUID 0
