// Units, ids and coordinate spaces. World space is the server's: +X north, +Y west, +Z up, in yards.
#pragma once

#include <chrono>
#include <compare>
#include <cstdint>
#include <numbers>

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

namespace skyproof {

/// A number that mixes only with numbers of the same unit.
template <typename Unit>
struct Quantity {
    double value = 0;

    friend constexpr auto operator<=>(Quantity, Quantity) = default;
    friend constexpr Quantity operator+(Quantity a, Quantity b) { return {a.value + b.value}; }
    friend constexpr Quantity operator-(Quantity a, Quantity b) { return {a.value - b.value}; }
    friend constexpr Quantity operator-(Quantity a) { return {-a.value}; }
    friend constexpr Quantity operator*(Quantity a, double scale) { return {a.value * scale}; }
    friend constexpr Quantity operator/(Quantity a, double scale) { return {a.value / scale}; }
    friend constexpr double operator/(Quantity a, Quantity b) { return a.value / b.value; }
};

using Yards = Quantity<struct YardsUnit>;
using Degrees = Quantity<struct DegreesUnit>;
using Hour = Quantity<struct HourUnit>;                          ///< The hour of the game's day, 0 to 24.
using GameTime = Quantity<struct GameTimeUnit>;                  ///< Seconds on the game clock.
using Milliseconds = std::chrono::duration<double, std::milli>;  ///< A span of real time.

constexpr double radians(Degrees angle) {
    return angle.value * (std::numbers::pi / 180);
}
constexpr Degrees degreesFromRadians(double angle) {
    return {angle * (180 / std::numbers::pi)};
}

/// A place in world space. The difference of two is a vector, in yards.
struct WorldPoint {
    double x = 0, y = 0, z = 0;

    friend constexpr auto operator<=>(const WorldPoint&, const WorldPoint&) = default;
    friend glm::dvec3 operator-(const WorldPoint& a, const WorldPoint& b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
    friend WorldPoint operator+(const WorldPoint& a, const glm::dvec3& v) { return {a.x + v.x, a.y + v.y, a.z + v.z}; }
};

/// Red, green and blue from 0 to 1, as stored: the game does its arithmetic on gamma-encoded values.
using Colour = glm::vec3;

enum class MapId : std::uint32_t {};     ///< A row of Map.dbc.
enum class UniqueId : std::uint32_t {};  ///< A doodad's or a building's placement within its map.

/// One of a map's 64 x 64 tiles, numbered as in its file's name: x grows eastwards and y southwards.
struct TileKey {
    int x = 0, y = 0;

    friend constexpr auto operator<=>(TileKey, TileKey) = default;
};

/// A picture's size in pixels.
struct Size {
    int width = 0, height = 0;

    constexpr std::size_t area() const { return std::size_t(width) * std::size_t(height); }
    friend constexpr auto operator<=>(Size, Size) = default;
};

}  // namespace skyproof
