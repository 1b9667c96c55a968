#include "assets/archive_cipher.hpp"

#include <array>
#include <cstring>

namespace skyproof::assets {
namespace {

constexpr std::size_t kCipherRow = 4;
constexpr std::uint32_t kCipherSeed = 0xEEEEEEEE;

/// A row for each kind of NameHash, and one for the cipher. The format's generator fills them a column at a time.
constexpr auto kCipherWords = [] {
    std::array<std::array<std::uint32_t, 256>, kCipherRow + 1> rows{};
    std::uint32_t state = 0x100001;
    for (std::size_t column = 0; column < 256; ++column) {
        for (auto& row : rows) {
            for (int half = 0; half < 2; ++half) {
                state = (125 * state + 3) % 0x2AAAAB;
                row[column] = row[column] << 16U | (state & 0xFFFFU);
            }
        }
    }
    return rows;
}();

}  // namespace

std::uint32_t hashName(std::string_view name, NameHash purpose) {
    std::uint32_t hash = 0x7FED7FED, seed = kCipherSeed;
    for (const char c : name) {
        const auto letter = std::uint8_t(c == '/' ? '\\' : c >= 'a' && c <= 'z' ? c - 'a' + 'A' : c);
        hash = kCipherWords[std::size_t(purpose)][letter] ^ (hash + seed);
        seed = letter + hash + 33 * seed + 3;
    }
    return hash;
}

void decrypt(std::span<std::byte> bytes, std::uint32_t key) {
    std::uint32_t seed = kCipherSeed;
    for (; bytes.size() >= 4; bytes = bytes.subspan(4)) {
        std::uint32_t word = 0;
        std::memcpy(&word, bytes.data(), sizeof word);
        seed += kCipherWords[kCipherRow][key & 255U];
        word ^= key + seed;
        std::memcpy(bytes.data(), &word, sizeof word);
        key = ((~key << 21U) + 0x11111111) | key >> 11U;
        seed = word + 33 * seed + 3;
    }
}

}  // namespace skyproof::assets
