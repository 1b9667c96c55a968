#pragma once

#include <cstddef>
#include <memory>
#include <span>

#include <skyproof/capture.hpp>

struct XXH3_state_s;

namespace skyproof::assets {

/// Hashes some bytes, following on from an earlier hash if one is given.
Fingerprint fingerprint(std::span<const std::byte> bytes, Fingerprint earlier = {});

/// The hash of two hashes, in that order.
inline Fingerprint combine(Fingerprint first, Fingerprint second) {
    return fingerprint(std::as_bytes(std::span(&second, 1)), first);
}

/// Gives what `fingerprint` would, for bytes that come in pieces.
class RunningFingerprint {
public:
    explicit RunningFingerprint(Fingerprint earlier);

    void add(std::span<const std::byte> bytes);
    Fingerprint value() const;

private:
    std::shared_ptr<XXH3_state_s> state_;
};

}  // namespace skyproof::assets
