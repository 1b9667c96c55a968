#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "frame/view.hpp"

namespace skyproof::frame {

/// A model's point light, in eye-relative space.
struct Lamp {
    glm::vec3 position{0};
    Colour colour{0};
};

/// A lamp lights what comes this near. At this distance the client's attenuation leaves 1/76 of its colour.
inline constexpr float kLampReachYards = 40;
/// The limit on a frame's lamps. Those of the nearest models are kept.
inline constexpr std::size_t kMostLamps = 255;

/// The lamps that light one thing, nearest first. Each is one more than an index, and 0 is none.
using LampSet = std::array<std::uint8_t, 4>;

/// The client gives a model four lamps, and the ground and its clutter three.
enum class LampCount : std::uint8_t { Ground = 3, Model = 4 };

LampSet lampsNear(std::span<const Lamp> lamps, const EyeSphere& bounds, LampCount count);

}  // namespace skyproof::frame
