// What is worth looking at on a tile.
#pragma once

#include <array>
#include <functional>
#include <string_view>
#include <vector>

#include <skyproof/units.hpp>

#include "formats/adt.hpp"

namespace skyproof::survey {

enum class SubjectKind : std::uint8_t { Ground, Hills, Shore, Scenery, Building, Room, Water };
inline constexpr auto kSubjectNames =
    std::to_array<std::string_view>({"ground", "hills", "shore", "scenery", "building", "room", "water"});

struct Subject {
    SubjectKind kind = SubjectKind::Ground;
    WorldPoint centre;
    Yards radius;
    double interest = 0;  ///< From just over 0, for bare flat ground, to about 1.
};

/// Whether the data has a model or a building, by the name that a tile gives it.
using IsPresent = std::function<bool(const std::string& file)>;

/// A tile's subjects: each building above the ground, and each sixteenth of the tile, classed by its main feature.
/// Absent and underwater objects are ignored, since no picture shows them.
std::vector<Subject> subjectsOf(const formats::Adt& tile, TileKey key, const IsPresent& isPresent);

}  // namespace skyproof::survey
