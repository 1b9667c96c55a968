#pragma once

#include <cstddef>
#include <span>

#include <skyproof/capture.hpp>

namespace skyproof::assets {

/// Hashes some bytes, following on from an earlier hash if one is given.
Fingerprint fingerprint(std::span<const std::byte> bytes, Fingerprint earlier = {});

}  // namespace skyproof::assets
