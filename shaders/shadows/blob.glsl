// The patch of shade under a creature.
uniform vec3 feet;  // Eye-relative.
uniform float radius;

const float kBlobReach = 2.0;  // In radii, above and below the feet.
