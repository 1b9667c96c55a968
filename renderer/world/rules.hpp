#pragma once

#include <cstdint>

#include <skyproof/look.hpp>

namespace skyproof::world {

/// Whose reading of the files an asset follows, where the `standard` look and the client differ.
enum class Rules : std::uint8_t { Standard, Client };

constexpr Rules rulesOf(const Look& look) {
    return look.hasClientWorld() ? Rules::Client : Rules::Standard;
}

}  // namespace skyproof::world
