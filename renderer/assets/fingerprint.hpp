#pragma once

#include <cstddef>
#include <span>

#include <skyproof/capture.hpp>

namespace skyproof::assets {

/// Hashes some bytes, following on from an earlier hash if one is given.
Fingerprint fingerprint(std::span<const std::byte> bytes, Fingerprint earlier = {});

/// The hash of two hashes, in that order.
inline Fingerprint combine(Fingerprint first, Fingerprint second) {
    return fingerprint(std::as_bytes(std::span(&second, 1)), first);
}

}  // namespace skyproof::assets
