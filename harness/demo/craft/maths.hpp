// Arithmetic that gives the same bits everywhere. IEEE 754 fixes +, -, *, / and sqrt, but not the C library's sin or
// pow, nor the standard distributions, so the generator uses none of those.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <skyproof/units.hpp>

namespace skyproof::demo {

using glm::vec2;
using glm::vec3;
using glm::vec4;

template <typename T>
constexpr T blend(const T& from, const T& to, float share) {
    return from + (to - from) * share;
}

constexpr float saturate(float value) {
    return std::clamp(value, 0.0F, 1.0F);
}

/// Eases from 0 at `from` to 1 at `to`, which may be the smaller.
constexpr float ramp(float from, float to, float value) {
    const float t = saturate((value - from) / (to - from));
    return t * t * (3 - 2 * t);
}

/// 1 at the centre, easing to 0 at the radius.
inline float mound(vec2 at, vec2 centre, float radius) {
    return ramp(radius, 0, glm::distance(at, centre));
}

constexpr int floorToInt(float value) {
    const int whole = int(value);
    return whole - int(float(whole) > value);
}

constexpr float fraction(float value) {
    return value - float(floorToInt(value));
}

/// The sine of an angle in whole turns, to about 4e-6.
constexpr float sine(float turns) {
    float t = fraction(turns + 0.25F) - 0.25F;
    if (t > 0.25F) t = 0.5F - t;
    const float x = t * 6.2831853F, xx = x * x;
    return x * (1 - xx / 6 * (1 - xx / 20 * (1 - xx / 42 * (1 - xx / 72))));
}

/// The unit vector at an angle, in turns, from +X towards +Y.
inline vec2 heading(float turns) {
    return {sine(turns + 0.25F), sine(turns)};
}

inline vec2 turned(vec2 point, float turns) {
    const vec2 x = heading(turns);
    return {point.x * x.x - point.y * x.y, point.x * x.y + point.y * x.x};
}

inline float distanceToSegment(vec2 at, vec2 from, vec2 to) {
    const vec2 along = to - from;
    return glm::distance(at, from + along * saturate(glm::dot(at - from, along) / glm::dot(along, along)));
}

/// A colour from 0xRRGGBB.
constexpr Colour rgb(std::uint32_t hex) {
    return {float(hex >> 16U & 255U) / 255, float(hex >> 8U & 255U) / 255, float(hex & 255U) / 255};
}

constexpr std::uint8_t toByte(float unit) {
    return std::uint8_t(int(saturate(unit) * 510 + 1) / 2);
}

constexpr std::uint32_t hashOf(std::uint32_t a, std::uint32_t b, std::uint32_t c = 0) {
    std::uint32_t h = a * 0x9E3779B1U + b * 0x85EBCA77U + c * 0xC2B2AE3DU;
    h = (h ^ h >> 15U) * 0x2C1B3C6DU;
    h = (h ^ h >> 13U) * 0x297A2D39U;
    return h ^ h >> 16U;
}

/// Random numbers looked up by index. There is no state, so the order of evaluating arguments cannot change them.
class Random {
public:
    constexpr Random(int seed, int a, int b = 0) : key_(hashOf(seed, a, b)) {}

    /// The random number with this index, in [0, 1).
    constexpr float operator()(int number) const { return float(hashOf(key_, number) >> 8U) / 16777216; }
    constexpr float operator()(int number, float low, float high) const { return blend(low, high, (*this)(number)); }

private:
    std::uint32_t key_;
};

/// An axis-aligned box, which starts empty.
struct Box {
    vec3 low{1e9F}, high{-1e9F};

    void add(vec3 point) {
        low = glm::min(low, point);
        high = glm::max(high, point);
    }
    void add(const Box& other) {
        low = glm::min(low, other.low);
        high = glm::max(high, other.high);
    }
};

}  // namespace skyproof::demo
