// Writes MPQ archives for tests.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>

namespace skyproof::test {

/// By name, with backslashes. None stands for a deletion marker.
using ArchiveMembers = std::map<std::string, std::optional<std::string>>;

enum class Packing {
    Stored,
    Zlib,
    Pkware,
    Imploded,
    OneUnit,
    EncryptedBzip2,
    EncryptedStored,
    EncryptedByPlace,
    Lzma,
    Sparse
};
/// The first this many are read.
inline constexpr int kPackings = 8;

struct ArchiveExtras {
    bool listsFiles = false;
    std::uint16_t locale = 0;
    ArchiveMembers localised;  ///< Stored under that locale, before the others.
};

/// An archive of the game's own version. It makes the folders.
void writeArchive(const std::filesystem::path& file, const ArchiveMembers& members, Packing packing = Packing::Zlib,
                  const ArchiveExtras& extras = {});

}  // namespace skyproof::test
