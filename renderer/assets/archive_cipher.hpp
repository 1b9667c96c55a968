// The hashes and the cipher of MPQ archives.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace skyproof::assets {

/// What a name is hashed for: its first slot in the hash table, the two checks stored there, or its key.
enum class NameHash : std::uint8_t { Slot, CheckA, CheckB, Key };

/// The MPQ hash of a name. It ignores letter case and the direction of slashes.
std::uint32_t hashName(std::string_view name, NameHash purpose);

/// Decrypts in place. Bytes after the last whole 32-bit word are not encrypted.
void decrypt(std::span<std::byte> bytes, std::uint32_t key);

}  // namespace skyproof::assets
