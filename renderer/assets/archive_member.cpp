#include "assets/archive_member.hpp"

#include <algorithm>
#include <memory>
#include <new>

#include <StormLib.h>
#include <bzlib.h>
#include <libdeflate.h>

#include "assets/archive_cipher.hpp"
#include "assets/source.hpp"

namespace skyproof::assets {
namespace {

using Sector = std::span<std::byte>;

bool inflateSector(Sector from, Sector to) {
    thread_local const std::unique_ptr<libdeflate_decompressor, decltype(&libdeflate_free_decompressor)> inflater(
        libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
    if (!inflater) throw std::bad_alloc();
    return libdeflate_zlib_decompress(inflater.get(), from.data(), from.size(), to.data(), to.size(), nullptr) ==
           LIBDEFLATE_SUCCESS;
}

bool bunzipSector(Sector from, Sector to) {
    auto length = unsigned(to.size());
    const int result = BZ2_bzBuffToBuffDecompress(reinterpret_cast<char*>(to.data()), &length,
                                                  reinterpret_cast<char*>(from.data()), unsigned(from.size()), 0, 0);
    return result == BZ_OK && length == to.size();
}

bool explodeSector(Sector from, Sector to) {
    int length = int(to.size());
    return SCompExplode(to.data(), &length, from.data(), int(from.size())) != 0 && length == int(to.size());
}

/// Decompresses a sector, or copies one that was stored raw because compression would not have shortened it.
bool expandSector(Sector from, Sector to, std::uint32_t flags) {
    if (from.size() >= to.size()) {
        std::memcpy(to.data(), from.data(), to.size());
        return true;
    }
    if (from.empty() || (flags & MPQ_FILE_COMPRESS_MASK) == 0) return false;
    if ((flags & MPQ_FILE_COMPRESS) == 0) return explodeSector(from, to);
    switch (int(from[0])) {
        case MPQ_COMPRESSION_ZLIB: return inflateSector(from.subspan(1), to);
        case MPQ_COMPRESSION_BZIP2: return bunzipSector(from.subspan(1), to);
        case MPQ_COMPRESSION_PKWARE: return explodeSector(from.subspan(1), to);
        case MPQ_COMPRESSION_LZMA: throw UnsupportedPacking("LZMA");
        case MPQ_COMPRESSION_SPARSE:
        case MPQ_COMPRESSION_SPARSE | MPQ_COMPRESSION_ZLIB:
        case MPQ_COMPRESSION_SPARSE | MPQ_COMPRESSION_BZIP2: throw UnsupportedPacking("sparse compression");
        case MPQ_COMPRESSION_HUFFMANN:
        case MPQ_COMPRESSION_HUFFMANN | MPQ_COMPRESSION_ADPCM_MONO:
        case MPQ_COMPRESSION_HUFFMANN | MPQ_COMPRESSION_ADPCM_STEREO: throw UnsupportedPacking("a method for sound");
        default: return false;
    }
}

bool readArchiveAt(std::istream& archive, std::uint64_t offset, Sector bytes) {
    archive.seekg(std::streamoff(offset));
    return bool(archive.read(reinterpret_cast<char*>(bytes.data()), std::streamsize(bytes.size())));
}

/// The offset of each sector and of the last one's end, from the member's start. Empty if the table is damaged.
std::vector<std::uint32_t> sectorOffsets(std::istream& archive, const ArchiveMember& member) {
    if ((member.flags & MPQ_FILE_SINGLE_UNIT) != 0) return {0, member.storedSize};
    std::vector<std::uint32_t> offsets((member.size - 1) / member.sectorSize + 2);
    if ((member.flags & MPQ_FILE_COMPRESS_MASK) == 0) {
        for (std::uint32_t i = 0; i < offsets.size(); ++i) offsets[i] = std::min(i * member.sectorSize, member.size);
        return offsets;
    }
    const Sector bytes = std::as_writable_bytes(std::span(offsets));
    if (!readArchiveAt(archive, member.offset, bytes)) return {};
    if ((member.flags & MPQ_FILE_ENCRYPTED) != 0) decrypt(bytes, member.key - 1);
    const auto isWrong = [&](std::uint32_t start, std::uint32_t end) {
        return end <= start || end - start > member.sectorSize;
    };
    return std::ranges::adjacent_find(offsets, isWrong) == offsets.end() ? offsets : std::vector<std::uint32_t>();
}

}  // namespace

std::optional<formats::Bytes> unpack(std::istream& archive, const ArchiveMember& member) {
    if (member.size == 0) return formats::Bytes();
    const std::vector offsets = sectorOffsets(archive, member);
    if (offsets.empty() || offsets.back() > kMaxFileBytes) return std::nullopt;
    formats::Bytes stored(offsets.back());
    if (!readArchiveAt(archive, member.offset, stored)) return std::nullopt;

    formats::Bytes content(member.size);
    Sector rest = content;
    for (std::uint32_t i = 0; i + 1 < offsets.size(); ++i) {
        const Sector from = Sector(stored).subspan(offsets[i], offsets[i + 1] - offsets[i]);
        const Sector to = i + 2 < offsets.size() ? rest.first(member.sectorSize) : rest;
        if ((member.flags & MPQ_FILE_ENCRYPTED) != 0) decrypt(from, member.key + i);
        if (!expandSector(from, to, member.flags)) return std::nullopt;
        rest = rest.subspan(to.size());
    }
    return content;
}

}  // namespace skyproof::assets
