#include "assets/fingerprint.hpp"

#include <xxhash.h>

namespace skyproof::assets {

Fingerprint fingerprint(std::span<const std::byte> bytes, Fingerprint earlier) {
    return Fingerprint{XXH3_64bits_withSeed(bytes.data(), bytes.size(), XXH64_hash_t(earlier))};
}

RunningFingerprint::RunningFingerprint(Fingerprint earlier) : state_(XXH3_createState(), XXH3_freeState) {
    if (!state_) throw std::bad_alloc();
    XXH3_64bits_reset_withSeed(state_.get(), XXH64_hash_t(earlier));
}

void RunningFingerprint::add(std::span<const std::byte> bytes) {
    XXH3_64bits_update(state_.get(), bytes.data(), bytes.size());
}

Fingerprint RunningFingerprint::value() const {
    return Fingerprint{XXH3_64bits_digest(state_.get())};
}

}  // namespace skyproof::assets
