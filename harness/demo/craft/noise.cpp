#include "demo/craft/noise.hpp"

#include <array>

namespace skyproof::demo {
namespace {

int wrapped(int index, int period) {
    return (index % period + period) % period;
}

/// `lattice` maps a corner's index along an axis to the one that is hashed.
template <typename Lattice>
float gradientNoise(vec2 at, int seed, Lattice lattice) {
    static constexpr std::array<float, 10> kCircle{1.5F, 1.06F, 0, -1.06F, -1.5F, -1.06F, 0, 1.06F, 1.5F, 1.06F};
    const int column = floorToInt(at.x), row = floorToInt(at.y);
    const float x = at.x - float(column), y = at.y - float(row);
    const auto corner = [&](int right, int up) {
        const std::uint32_t way = hashOf(lattice(column + right, 0), lattice(row + up, 1), seed) & 7U;
        return kCircle[way] * (x - float(right)) + kCircle[way + 2] * (y - float(up));
    };
    const auto ease = [](float t) { return t * t * t * (t * (t * 6 - 15) + 10); };
    return blend(blend(corner(0, 0), corner(1, 0), ease(x)), blend(corner(0, 1), corner(1, 1), ease(x)), ease(y));
}

float endlessNoise(vec2 at, int seed) {
    return gradientNoise(at, seed, [](int index, int) { return index; });
}

/// Doubles the frequency and turns the lattice, so that octaves do not line up.
vec2 nextOctave(vec2 at) {
    return {1.6F * at.x - 1.2F * at.y + 7.3F, 1.2F * at.x + 1.6F * at.y + 3.1F};
}

}  // namespace

float noise(vec2 at, int seed, int octaves) {
    float sum = 0, weight = 1;
    for (int octave = 0; octave < octaves; ++octave, weight *= 0.5F) {
        at = nextOctave(octave == 0 ? at * 0.5F : at);
        sum += weight * endlessNoise(at, seed);
    }
    return sum;
}

float tilingNoise(vec2 uv, glm::ivec2 cells, int seed, int octaves) {
    float sum = 0, weight = 1;
    for (int octave = 0; octave < octaves; ++octave, weight *= 0.5F, cells *= 2) {
        sum += weight * gradientNoise(uv * vec2(cells) + 0.37F, seed + octave,
                                      [&](int index, int axis) { return wrapped(index, cells[axis]); });
    }
    return sum;
}

float ridges(vec2 at, int seed, int octaves) {
    float sum = 0, weight = 0.6F;
    for (int octave = 0; octave < octaves; ++octave, at = nextOctave(at)) {
        const float crest = 1 - std::abs(endlessNoise(at, seed));
        sum += weight * crest * crest;
        weight *= 0.3F + 0.26F * crest;
    }
    return sum;
}

Cell tilingCell(vec2 uv, glm::ivec2 cells, int seed) {
    const vec2 at = uv * vec2(cells);
    Cell nearest{.random = {0, 0}, .fromCentre = {}, .edge = 0};
    float first = 9, second = 9;
    for (int neighbour = 0; neighbour < 9; ++neighbour) {
        const int column = floorToInt(at.x) + neighbour % 3 - 1, row = floorToInt(at.y) + neighbour / 3 - 1;
        const Random random(seed, wrapped(column, cells.x), wrapped(row, cells.y));
        const vec2 offset = at - vec2(float(column) + random(-1, 0.1F, 0.9F), float(row) + random(-2, 0.1F, 0.9F));
        const float distance = glm::length(offset);
        second = std::min(second, std::max(first, distance));
        if (distance < first) {
            first = distance;
            nearest = {.random = random, .fromCentre = offset, .edge = 0};
        }
    }
    nearest.edge = second - first;
    return nearest;
}

}  // namespace skyproof::demo
