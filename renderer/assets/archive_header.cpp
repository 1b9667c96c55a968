#include "assets/archive_header.hpp"

#include <array>
#include <cerrno>
#include <fstream>

#include <fmt/core.h>

#include <skyproof/error.hpp>

#include "assets/source.hpp"
#include "formats/validation.hpp"

namespace skyproof::assets {
namespace {

/// The header is at a multiple of 512 bytes, no further in than this.
constexpr std::size_t kHeaderSearchBytes = std::size_t{1} << 20U;
constexpr std::uint64_t kFourGibibytes = std::uint64_t{1} << 32U;

struct ArchiveTable {
    std::uint64_t offset = 0, entries = 0;

    std::uint64_t end() const { return offset + entries * 16; }
};

/// Table 0 is of hashes, and 1 of blocks.
ArchiveTable archiveTable(const formats::Reader& header, std::size_t table, std::uint64_t archiveBytes) {
    const std::uint64_t high = header.size() > 32 ? header.at<std::uint16_t>(40 + 2 * table) : 0;
    const ArchiveTable found{high << 32U | header.at<std::uint32_t>(16 + 4 * table),
                             header.at<std::uint32_t>(24 + 4 * table)};
    if (found.entries * 16 > kMaxFileBytes || found.end() > archiveBytes) {
        header.fail("the archive's tables lie past its end: it is damaged, or was not copied in full");
    }
    return found;
}

/// The second format must end with its block table, or with the table of the blocks' high bits right after that.
bool endsWithItsTables(const formats::Reader& header, const ArchiveTable& blocks, std::uint64_t fileBytes,
                       std::uint64_t start) {
    const auto highBits = header.at<std::uint64_t>(32);
    const std::uint64_t size = fileBytes < kFourGibibytes ? header.at<std::uint32_t>(8) : fileBytes - start;
    if (highBits == 0) return size == blocks.end() && (blocks.entries > 0 || size == fileBytes - start);
    return highBits == blocks.end() && size == highBits + blocks.entries * 2 && blocks.entries > 0;
}

ArchiveHeader checkHeaderAt(const formats::Reader& block, std::uint64_t fileBytes, std::uint64_t start) {
    const auto version = block.at<std::uint16_t>(12);
    if (version == 2 || version == 3) {
        formats::refuseLaterExpansion(block, fmt::format("an archive in format {}, not 1 or 2", version + 1));
    }
    const auto sectorShift = block.at<std::uint16_t>(14);
    const std::size_t headerBytes = version == 0 ? 32 : 44;
    if (version > 1 || block.at<std::uint32_t>(4) != headerBytes || sectorShift > 15) {
        block.fail("the archive's header is damaged");
    }
    const formats::Reader header = block.slice(0, headerBytes, "header");
    const ArchiveTable hashes = archiveTable(header, 0, fileBytes - start);
    const ArchiveTable blocks = archiveTable(header, 1, fileBytes - start);
    if (!std::has_single_bit(hashes.entries)) header.fail("the size of the archive's hash table is not a power of two");

    if (version == 0 || (blocks.offset == hashes.end() && endsWithItsTables(header, blocks, fileBytes, start))) {
        return ArchiveHeader::Sound;
    }
    if (fileBytes >= kFourGibibytes) header.fail("the archive does not end with its tables");
    return ArchiveHeader::WrongSize;
}

}  // namespace

ArchiveHeader checkArchiveHeader(const std::filesystem::path& file) {
    std::ifstream stream(file, std::ios::binary);
    if (!stream) throw DataError(file.string(), "cannot be read: " + std::generic_category().message(errno));
    std::array<char, 512> block{};
    for (std::size_t start = 0; start < kHeaderSearchBytes && stream; start += block.size()) {
        const std::string_view text(block.data(), std::size_t(stream.read(block.data(), block.size()).gcount()));
        if (text.starts_with("MPQ\x1A")) {
            return checkHeaderAt({file.native(), std::as_bytes(std::span(text))}, std::filesystem::file_size(file),
                                 start);
        }
        // StormLib would follow these other games' headers to a place that has not been checked.
        if (text.starts_with("MPQ\x1B") || text.starts_with("MPK\x1A")) break;
    }
    throw DataError(file.string(), "not an MPQ archive");
}

}  // namespace skyproof::assets
