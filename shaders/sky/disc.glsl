// The sun or a moon, drawn on a square that faces the eye.

uniform vec3 towardDisc;
uniform vec3 discRight;   // A horizontal unit vector.
uniform float discRadius;  // The tangent of the angular radius.
uniform float discReach;   // Half the square's side, in radii.

vec3 rayAt(vec2 radii) {
    return towardDisc + discRadius * (radii.x * discRight + radii.y * cross(discRight, towardDisc));
}

// Falls from 1 to 0 at the square's edge, so that a glow ends without an outline.
float withinReach(float radii) {
    float left = max(1.0 - radii / discReach, 0.0);
    return left * left;
}
