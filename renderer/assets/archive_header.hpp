// StormLib trusts an archive's header: it takes a cut file for an empty one, allocates what the counts ask for, and as
// distributions build it, aborts when the sizes disagree. So the header is checked before StormLib sees it.
#pragma once

#include <cstdint>
#include <filesystem>

namespace skyproof::assets {

enum class ArchiveHeader : std::uint8_t {
    Sound,
    /// Its stated size is wrong, which the game ignores. It can still be read in the oldest format, which ignores it
    /// too.
    WrongSize,
};

/// Throws DataError if the file is not a whole archive of a version that 3.3.5a reads.
ArchiveHeader checkArchiveHeader(const std::filesystem::path& file);

}  // namespace skyproof::assets
