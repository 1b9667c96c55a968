#pragma once

#include <cstdint>
#include <span>

#include "assets/fingerprint.hpp"

namespace skyproof::world {

/// A random number that follows from a seed and its place in the series, and is the same on every machine.
inline std::uint64_t randomAt(std::uint64_t seed, std::uint64_t number) {
    return std::uint64_t(assets::fingerprint(std::as_bytes(std::span(&number, 1)), Fingerprint{seed}));
}

}  // namespace skyproof::world
