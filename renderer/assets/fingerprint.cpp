#include "assets/fingerprint.hpp"

#include <xxhash.h>

namespace skyproof::assets {

Fingerprint fingerprint(std::span<const std::byte> bytes, Fingerprint earlier) {
    return Fingerprint{XXH3_64bits_withSeed(bytes.data(), bytes.size(), XXH64_hash_t(earlier))};
}

}  // namespace skyproof::assets
