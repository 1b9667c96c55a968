// What object.vert is given.

// world::ObjectVertex
layout(location = 0) in vec3 restPosition;
layout(location = 1) in vec4 restNormalAndMix;
layout(location = 2) in vec4 uvSets;
layout(location = 3) in vec4 vertexColour;
layout(location = 4) in uvec4 bones;
layout(location = 5) in vec4 boneWeights;

// frame::ObjectInstance
layout(location = 6) in mat3x4 relativeRows;
layout(location = 9) in vec4 tint;
layout(location = 10) in vec4 indoorLightAndFade;
layout(location = 11) in vec4 otherLightAndOutdoors;
layout(location = 12) in uvec4 modesStagesAndId;  // The first three words each pack four bytes.
layout(location = 13) in uvec3 posesAndWaterline;
layout(location = 14) in uvec4 groundNormalAndLamps;
layout(location = 15) in vec3 gainsAndWindow;

#define bytesOf(word) ((uvec4(word) >> uvec4(0, 8, 16, 24)) & 255u)
#define modes ivec4(bytesOf(modesStagesAndId.x))  // Lighting, blend, depth, fogged.
#define stage0 bytesOf(modesStagesAndId.y)
#define stage1 bytesOf(modesStagesAndId.z)
#define firstBone posesAndWaterline.x
#define firstUvRow posesAndWaterline.y
#define perWaterline uintBitsToFloat(posesAndWaterline.z)
#define groundNormal uintBitsToFloat(groundNormalAndLamps.xyz)
#define lampSlots bytesOf(groundNormalAndLamps.w)
