#include "assets/archive_tables.hpp"

#include <array>
#include <bit>
#include <fstream>

#include <StormLib.h>
#include <fmt/format.h>

#include "assets/archive_cipher.hpp"
#include "assets/source.hpp"
#include "formats/validation.hpp"

namespace skyproof::assets {
namespace {

/// The header of MPQ format 2. Format 1's ends after `blockCount`.
struct ArchiveHeader {
    std::array<char, 4> signature;
    std::uint32_t headerSize;
    std::uint32_t archiveSize;  ///< The game ignores it, and tools get it wrong.
    std::uint16_t version, sectorShift;
    std::uint32_t hashOffset, blockOffset, hashCount, blockCount;
    std::uint64_t highOffsetsOffset;
    std::uint16_t hashOffsetHigh, blockOffsetHigh;
};

ArchiveHeader parseArchiveHeader(const formats::Reader& bytes) {
    constexpr std::size_t kFirstFormatBytes = 32, kSecondFormatBytes = 44;
    const auto version = bytes.at<std::uint16_t>(12);
    if (version == 2 || version == 3) {
        formats::refuseLaterExpansion(bytes, fmt::format("an archive in format {}, not 1 or 2", version + 1));
    }
    const std::size_t size = version == 0 ? kFirstFormatBytes : kSecondFormatBytes;
    ArchiveHeader header{};
    std::memcpy(&header, bytes.slice(0, size, "header").bytes().data(), size);
    if (version > 1 || header.sectorShift > 15) bytes.fail("the archive's header is damaged");
    if (!std::has_single_bit(header.hashCount))
        bytes.fail("the size of the archive's hash table is not a power of two");
    return header;
}

/// The header, and where it starts: at a multiple of 512 bytes, within the first mebibyte.
std::pair<ArchiveHeader, std::uint64_t> findArchiveHeader(std::istream& stream, const std::filesystem::path& file) {
    constexpr std::size_t kSearchedBytes = std::size_t{1} << 20U;
    std::array<char, 512> block{};
    for (std::size_t start = 0; start < kSearchedBytes && stream; start += block.size()) {
        const std::string_view text(block.data(), std::size_t(stream.read(block.data(), block.size()).gcount()));
        if (!text.starts_with("MPQ\x1A")) continue;
        stream.clear();
        return {parseArchiveHeader({file.native(), std::as_bytes(std::span(text))}), start};
    }
    throw DataError(file.string(), "not an MPQ archive");
}

}  // namespace

ArchiveTables::ArchiveTables(const std::filesystem::path& file) {
    std::ifstream stream(file, std::ios::binary);
    if (!stream) throw DataError(file.string(), "cannot be read: " + std::generic_category().message(errno));
    ArchiveHeader header{};
    std::tie(header, start_) = findArchiveHeader(stream, file);
    sectorSize_ = 512U << header.sectorShift;

    const std::uint64_t archiveBytes = std::filesystem::file_size(file) - start_;
    const auto read = [&]<typename Entry>(std::vector<Entry>& table, std::uint64_t offset, std::uint64_t count) {
        const std::uint64_t bytes = count * sizeof(Entry);
        if (bytes > kMaxFileBytes || offset > archiveBytes || bytes > archiveBytes - offset) {
            throw DataError(file.string(),
                            "the archive's tables lie past its end: it is damaged, or was not copied in full");
        }
        table.resize(count);
        stream.seekg(std::streamoff(start_ + offset));
        if (!stream.read(reinterpret_cast<char*>(table.data()), std::streamsize(bytes))) {
            throw DataError(file.string(), "the archive's tables cannot be read");
        }
        return std::as_writable_bytes(std::span(table));
    };
    const auto wide = [](std::uint64_t high, std::uint32_t low) { return high << 32U | low; };

    decrypt(read(hashes_, wide(header.hashOffsetHigh, header.hashOffset), header.hashCount),
            hashName("(hash table)", NameHash::Key));
    decrypt(read(blocks_, wide(header.blockOffsetHigh, header.blockOffset), header.blockCount),
            hashName("(block table)", NameHash::Key));
    if (header.highOffsetsOffset != 0) read(highOffsets_, header.highOffsetsOffset, header.blockCount);
}

std::optional<ArchiveMember> ArchiveTables::find(const AssetName& name) const {
    const std::uint32_t slot = hashName(name.key(), NameHash::Slot);
    const std::uint32_t checkA = hashName(name.key(), NameHash::CheckA),
                        checkB = hashName(name.key(), NameHash::CheckB);

    std::optional<std::uint32_t> localised;
    for (std::size_t probe = 0; probe < hashes_.size(); ++probe) {
        const HashEntry& entry = hashes_[(slot + probe) % hashes_.size()];
        if (entry.block == HASH_ENTRY_FREE) break;
        if (entry.checkA != checkA || entry.checkB != checkB) continue;
        if (entry.block >= blocks_.size() || (blocks_[entry.block].flags & MPQ_FILE_EXISTS) == 0) continue;
        if (entry.locale == 0) return memberOf(entry.block, name);
        if (!localised) localised = entry.block;
    }
    return localised ? std::optional(memberOf(*localised, name)) : std::nullopt;
}

ArchiveMember ArchiveTables::memberOf(std::uint32_t block, const AssetName& name) const {
    const BlockEntry& entry = blocks_[block];
    const std::uint64_t high = highOffsets_.empty() ? 0 : highOffsets_[block];

    // The key follows from the name without its folders.
    std::uint32_t key = hashName(std::string_view(name.key()).substr(name.key().rfind('/') + 1), NameHash::Key);
    if ((entry.flags & MPQ_FILE_FIX_KEY) != 0) key = (key + entry.offset) ^ entry.size;
    return {start_ + (high << 32U | entry.offset), entry.size, entry.storedSize, entry.flags, key, sectorSize_};
}

}  // namespace skyproof::assets
