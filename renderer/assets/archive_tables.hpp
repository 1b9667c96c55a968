// The header of an MPQ archive, and the two tables that lead from a name to a member.
#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "assets/archive_member.hpp"
#include "assets/name.hpp"

namespace skyproof::assets {

/// Immutable after construction, so any number of threads may look names up at once.
class ArchiveTables {
public:
    /// Throws DataError if the file is not a whole archive of a version that 3.3.5a reads.
    explicit ArchiveTables(const std::filesystem::path& file);

    /// Finds a member by name, preferring the neutral locale to the first of any other.
    std::optional<ArchiveMember> find(const AssetName& name) const;

private:
    struct HashEntry {
        std::uint32_t checkA, checkB;
        std::uint16_t locale, platform;
        std::uint32_t block;
    };
    struct BlockEntry {
        std::uint32_t offset, storedSize, size, flags;
    };

    ArchiveMember memberOf(std::uint32_t block, const AssetName& name) const;

    std::uint64_t start_ = 0;  // The header's offset in the file. All other offsets count from it.
    std::uint32_t sectorSize_ = 0;
    std::vector<HashEntry> hashes_;
    std::vector<BlockEntry> blocks_;
    std::vector<std::uint16_t> highOffsets_;  // Bits 32 to 47 of each block's offset, in an archive of over 4 GiB.
};

}  // namespace skyproof::assets
