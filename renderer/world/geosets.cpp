#include "world/geosets.hpp"

#include <algorithm>

namespace skyproof::world {
namespace {

/// The first number of each group of a character's parts.
enum Group : std::uint16_t {
    kHair = 0,
    kBeard = 100,
    kSideburns = 200,
    kMoustache = 300,
    kGloves = 400,
    kBoots = 500,
    kEars = 700,
    kSleeves = 800,
    kKnees = 900,
    kLegs = 1100,
    kTabard = 1200,
    kRobe = 1300,
    kCape = 1500,
    kNose = 1600,
    kEyeGlow = 1700,
    kBelt = 1800,
};

/// The first of each group is the plain one, with two exceptions: the first ears are no ears, and the first eyes glow.
bool isPlainCharacterPart(std::uint16_t part) {
    const int group = part / 100 * 100, choice = part % 100;
    return group != kEyeGlow && choice == (group == kEars ? 2 : 1);
}

void wearItems(Geosets& geosets, const Outfit& outfit) {
    const auto wear = [&](Group group, std::uint32_t value) {
        if (value != 0) geosets.choose(group + 1 + value);
        return value != 0;
    };
    if (!wear(kGloves, outfit.gloves[0])) wear(kSleeves, outfit.chest[0]);
    if (wear(kRobe, outfit.chest[2]) || wear(kRobe, outfit.legs[2])) {
        geosets.choose(kBoots);
        geosets.choose(kLegs);
    } else {
        if (!wear(kBoots, outfit.boots[0])) wear(kKnees, outfit.legs[1]);
        wear(kTabard, outfit.tabard[0]);
    }
    if (outfit.chest[2] == 0) wear(kLegs, outfit.legs[0]);
    wear(kCape, outfit.cape[0]);
    wear(kBelt, outfit.belt[0]);
}

}  // namespace

Geosets Geosets::ofCreature(std::uint32_t nibbles) {
    Geosets geosets;
    for (std::uint32_t group = 100; nibbles != 0; group += 100, nibbles >>= 4U) {
        if (const std::uint32_t choice = nibbles & 15U; choice != 0) geosets.choose(group + choice);
    }
    return geosets;
}

bool Geosets::shows(std::uint16_t part, bool isCharacter) const {
    if (part == 0) return true;
    const auto choice = chosen_.find(part / 100);
    return choice != chosen_.end() ? choice->second == part : !isCharacter || isPlainCharacterPart(part);
}

Geosets geosetsOf(const Outfit& outfit) {
    constexpr std::array kFacialGroups{kBeard, kMoustache, kSideburns, kNose, kEyeGlow};
    constexpr std::array kHelmetGroups{kHair, kBeard, kSideburns, kMoustache, kEars, kNose, kEyeGlow};
    Geosets geosets;
    geosets.choose(std::max(outfit.hair, 1U));
    for (std::size_t i = 0; outfit.facial && i < kFacialGroups.size(); ++i)
        geosets.choose(kFacialGroups[i] + (*outfit.facial)[i]);
    wearItems(geosets, outfit);
    for (std::size_t i = 0; i < kHelmetGroups.size(); ++i) {
        if (outfit.underHelmet[i]) geosets.choose(kHelmetGroups[i] + 1);
    }
    return geosets;
}

}  // namespace skyproof::world
