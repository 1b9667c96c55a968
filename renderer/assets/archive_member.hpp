// Unpacks one of an archive's files. StormLib 9.22 cannot be trusted with that: one damaged byte makes it
// write past its list of sectors, or never return from a bzip2 sector.
#pragma once

#include <cstdint>
#include <istream>
#include <optional>
#include <stdexcept>

#include "formats/reader.hpp"

namespace skyproof::assets {

struct ArchiveMember {
    std::uint64_t offset = 0;  ///< From the start of the archive file.
    std::uint32_t size = 0, storedSize = 0;
    std::uint32_t flags = 0;  ///< The flags of its entry in the block table.
    std::uint32_t key = 0;
    std::uint32_t sectorSize = 0;
};

/// Thrown for an intact member whose compression method is unsupported. The message names the method.
struct UnsupportedPacking : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// Returns the member's bytes, or none if it is damaged. Throws UnsupportedPacking.
std::optional<formats::Bytes> unpack(std::istream& archive, const ArchiveMember& member);

}  // namespace skyproof::assets
