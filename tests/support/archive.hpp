// Writes MPQ archives for tests.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>

namespace skyproof::test {

/// By name, with backslashes. None stands for a deletion marker.
using ArchiveMembers = std::map<std::string, std::optional<std::string>>;

enum class Packing { Stored, Zlib, Pkware, Imploded, OneUnit, EncryptedBzip2, EncryptedStored, EncryptedByPlace };
inline constexpr int kPackings = 8;

/// An archive of the game's own version, with no list of its files. It makes the folders.
void writeArchive(const std::filesystem::path& file, const ArchiveMembers& members, Packing packing = Packing::Zlib);

}  // namespace skyproof::test
