// The choice among the parts of a creature or a character.
#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <map>
#include <optional>

namespace skyproof::world {

/// Which of a model's alternative parts are shown. Parts are numbered in groups of a hundred, and part 0 always shows.
class Geosets {
public:
    /// From CreatureDisplayInfo's field, which holds a choice in each nibble, or 0 to leave that group alone.
    static Geosets ofCreature(std::uint32_t nibbles);

    /// Shows this part alone of its group. A part that the model lacks, such as 500, leaves the group empty.
    void choose(std::uint32_t part) { chosen_[part / 100] = part; }
    /// In a group with no choice, a character shows the plain part, and any other model all of them.
    bool shows(std::uint16_t part, bool isCharacter) const;

    friend auto operator<=>(const Geosets&, const Geosets&) = default;

private:
    std::map<std::uint32_t, std::uint32_t> chosen_;
};

/// What decides a character's parts.
struct Outfit {
    /// ItemDisplayInfo's three geoset values. They are 0 where no item is worn.
    using Item = std::array<std::uint32_t, 3>;

    std::uint32_t hair = 0;                              ///< From CharHairGeosets.
    std::optional<std::array<std::uint32_t, 5>> facial;  ///< From CharacterFacialHairStyles.
    Item chest{}, belt{}, legs{}, boots{}, gloves{}, tabard{}, cape{};
    /// What the helmet hides, from HelmetGeosetVisData: the hair, three facial groups, the ears, the nose and the
    /// eyes' glow.
    std::array<bool, 7> underHelmet{};
};

Geosets geosetsOf(const Outfit& outfit);

}  // namespace skyproof::world
