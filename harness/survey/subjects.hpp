// What is worth looking at on a tile.
#pragma once

#include <array>
#include <string_view>
#include <vector>

#include <skyproof/units.hpp>

#include "formats/adt.hpp"

namespace skyproof::survey {

enum class SubjectKind : std::uint8_t { Ground, Hills, Shore, Scenery, Building, Room };
inline constexpr auto kSubjectNames =
    std::to_array<std::string_view>({"ground", "hills", "shore", "scenery", "building", "room"});

struct Subject {
    SubjectKind kind = SubjectKind::Ground;
    WorldPoint centre;
    Yards radius;
    double interest = 0;  ///< From just over 0, for bare flat ground, to about 1.
};

/// The buildings that stand above the ground, and each sixteenth of the tile by what it has most of.
std::vector<Subject> subjectsOf(const formats::Adt& tile, TileKey key);

}  // namespace skyproof::survey
