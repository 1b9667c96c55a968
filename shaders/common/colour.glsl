float brightnessOf(vec3 colour) {
    return max(colour.r, max(colour.g, colour.b));
}
