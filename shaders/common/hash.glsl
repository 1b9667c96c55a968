// Integer hashes, which give the same bits on every device.

// Chris Wellons's "lowbias32".
uint hash(uint x) {
    x = (x ^ (x >> 16)) * 0x7feb352du;
    x = (x ^ (x >> 15)) * 0x846ca68bu;
    return x ^ (x >> 16);
}

// Four numbers from 0 up to 1, of 16 bits each.
vec4 random4(uint seed) {
    uint first = hash(seed + 0x9e3779b9u);
    uint second = hash(first);
    return vec4(uvec4(first, first >> 16, second, second >> 16) & 0xffffu) / 65536.0;
}
