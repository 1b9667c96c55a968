// Writes MPQ archives for tests.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>

namespace skyproof::test {

/// File contents by name, with backslashes in the names. A content of none writes a deletion marker.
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
/// The number of `Packing` values, from the first, that the archive reader supports.
inline constexpr int kPackings = 8;

struct ArchiveExtras {
    bool listsFiles = false;
    std::uint16_t locale = 0;
    ArchiveMembers localised;  ///< Members stored under `locale`, before the others.
};

/// Writes an archive in the game's MPQ version, creating its folders.
void writeArchive(const std::filesystem::path& file, const ArchiveMembers& members, Packing packing = Packing::Zlib,
                  const ArchiveExtras& extras = {});

}  // namespace skyproof::test
