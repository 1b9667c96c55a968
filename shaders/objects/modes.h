// The numbers in a frame::ObjectInstance. Both C++ and GLSL include this file.

#define LIGHTING_SUN 0
#define LIGHTING_NONE 1
#define LIGHTING_ROOM 2
#define LIGHTING_VERTEX_COLOUR 3  // Particles and ribbons.
#define LIGHTING_BAKED 4          // Buildings, from here on.
#define LIGHTING_BAKED_TIMES_SUN 5
#define LIGHTING_BAKED_PLUS_SUN 6

// world::Blend
#define BLEND_OPAQUE 0
#define BLEND_ALPHA_KEY 1
#define BLEND_ALPHA 2
#define BLEND_ADD_IGNORING_ALPHA 3
#define BLEND_ADD 4
#define BLEND_MULTIPLY 5
#define BLEND_MULTIPLY_2X 6
#define BLEND_MULTIPLY_ADD 7

#define DEPTH_TESTED 0
#define DEPTH_IN_FRONT 1
#define DEPTH_SKY 2

// world::Combine
#define COMBINE_OPAQUE 0
#define COMBINE_MOD 1
#define COMBINE_DECAL 2
#define COMBINE_ADD 3
#define COMBINE_MOD_2X 4
#define COMBINE_FADE 5
#define COMBINE_MOD_2X_NO_ALPHA 6
#define COMBINE_ADD_NO_ALPHA 7
#define COMBINE_REFLECT 8
#define COMBINE_REFLECT_METAL 9
#define COMBINE_MIX_LAYERS 10
#define COMBINE_NONE 11  // The stage has no texture.

// formats::Coordinates
#define COORDINATES_FIRST_SET 0
#define COORDINATES_SECOND_SET 1
#define COORDINATES_SPHERE_MAP 2
#define COORDINATES_REFLECTION 3

#define CLAMPS_U 1
#define CLAMPS_V 2

#define FULL_OPACITY 0.99999  // Below it, an opaque or alpha-keyed batch is blended.
#define POSES_PER_LINE 2048   // The width of the texture of poses.
#define CLUTTER_YARDS 70.0F   // The view depth at which clutter has faded out.
