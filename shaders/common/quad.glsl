// The corner, -1 or 1 along each axis, for a vertex of a triangle list that has six vertices to a quad.
vec2 quadCorner(int vertex) {
    int bit = vertex % 6;
    return vec2((ivec2(0x16, 0x34) >> bit) & 1) * 2.0 - 1.0;
}
