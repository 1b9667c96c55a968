// Which rules a picture is drawn by.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include <skyproof/units.hpp>

namespace skyproof {

enum class LookBase : std::uint8_t {
    Standard,  ///< skyproof's own picture.
    Client,    ///< The original client's.
    Enhanced,  ///< The client's world, under skyproof's own sky and with its own water.
};

/// The names that manifests and reports use, in the order of `LookBase`.
inline constexpr auto kLookNames = std::to_array<std::string_view>({"standard", "client", "enhanced"});

/// A base, and the settings that go with any base.
struct Look {
    static constexpr int kMostClutterDensity = 256, kMostSamples = 16;

    LookBase base = LookBase::Standard;
    bool specular = false;   ///< Highlights on the ground, and on the client's water.
    int clutterDensity = 0;  ///< How many of a chunk's 64 cells are picked to grow clutter. A cell may be picked twice.
    bool shadows = false;    ///< Cast shadows, in place of the baked ones.
    int samples = 1;         ///< The picture is drawn with this many times the pixels, and then reduced.

    static constexpr Look standard() { return {}; }
    /// The client's look, with the client's default settings.
    static constexpr Look client() { return {.base = LookBase::Client, .clutterDensity = 16}; }
    static constexpr Look enhanced() { return {LookBase::Enhanced, true, 16, true, 4}; }

    /// Whether the glow, the fog, doodads' ranges, lights and materials follow the client's rules.
    constexpr bool hasClientWorld() const { return base != LookBase::Standard; }
    /// Whether the sky and the water follow the client's rules.
    constexpr bool hasClientSky() const { return base == LookBase::Client; }
    /// The vertical field of view of a checkpoint that states none.
    constexpr Degrees usualFov() const { return {hasClientWorld() ? 54.0 : 60.0}; }

    friend auto operator<=>(const Look&, const Look&) = default;
};

}  // namespace skyproof
