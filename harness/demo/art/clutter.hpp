#pragma once

#include "demo/craft/catalogue.hpp"

namespace skyproof::demo {

/// The rows of GroundEffectTexture.dbc.
struct GroundEffects {
    static constexpr u32 kMeadow = 1, kUndergrowth = 2, kWheat = 3, kPebbles = 4;
};

/// Adds the grass, flowers and stones that the client's look strews on the ground, and their tables.
void addClutter(Catalogue& files);

}  // namespace skyproof::demo
