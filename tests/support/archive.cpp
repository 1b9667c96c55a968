#include "support/archive.hpp"

#include <stdexcept>

#include <StormLib.h>

namespace skyproof::test {
namespace {

/// The block table's flags, and the method of compression.
std::pair<DWORD, DWORD> stormSettings(Packing packing) {
    switch (packing) {
        case Packing::Stored: return {0, 0};
        case Packing::Pkware: return {MPQ_FILE_COMPRESS, MPQ_COMPRESSION_PKWARE};
        case Packing::Imploded: return {MPQ_FILE_IMPLODE, MPQ_COMPRESSION_PKWARE};
        case Packing::OneUnit:
            return {MPQ_FILE_COMPRESS | MPQ_FILE_SINGLE_UNIT | MPQ_FILE_ENCRYPTED, MPQ_COMPRESSION_ZLIB};
        case Packing::EncryptedBzip2: return {MPQ_FILE_COMPRESS | MPQ_FILE_ENCRYPTED, MPQ_COMPRESSION_BZIP2};
        case Packing::EncryptedStored: return {MPQ_FILE_ENCRYPTED, 0};
        case Packing::EncryptedByPlace:
            return {MPQ_FILE_COMPRESS | MPQ_FILE_ENCRYPTED | MPQ_FILE_FIX_KEY | MPQ_FILE_SECTOR_CRC,
                    MPQ_COMPRESSION_ZLIB};
        case Packing::Lzma: return {MPQ_FILE_COMPRESS, MPQ_COMPRESSION_LZMA};
        case Packing::Sparse: return {MPQ_FILE_COMPRESS, MPQ_COMPRESSION_SPARSE | MPQ_COMPRESSION_ZLIB};
        case Packing::Zlib: break;
    }
    return {MPQ_FILE_COMPRESS, MPQ_COMPRESSION_ZLIB};
}

}  // namespace

void writeArchive(const std::filesystem::path& file, const ArchiveMembers& members, Packing packing,
                  const ArchiveExtras& extras) {
    const auto require = [&](bool succeeded) {
        if (!succeeded) throw std::runtime_error("cannot write " + file.string());
    };
    const auto [flags, method] = stormSettings(packing);

    std::filesystem::create_directories(file.parent_path());
    SFILE_CREATE_MPQ layout{.cbSize = sizeof(SFILE_CREATE_MPQ),
                            .dwMpqVersion = MPQ_FORMAT_VERSION_2,
                            .dwFileFlags1 = extras.listsFiles ? MPQ_FILE_EXISTS | MPQ_FILE_COMPRESS : 0,
                            .dwSectorSize = 4096,
                            .dwMaxFileCount = DWORD(members.size() + extras.localised.size() + 1)};
    HANDLE archive = nullptr;
    require(SFileCreateArchive2(file.c_str(), &layout, &archive));
    for (const ArchiveMembers* list : {&extras.localised, &members}) {
        const LCID locale = list == &members ? 0 : extras.locale;
        for (const auto& [name, content] : *list) {
            const auto size = DWORD(content ? content->size() : 0);
            HANDLE member = nullptr;
            require(SFileCreateFile(archive, name.c_str(), 0, size, locale, content ? flags : MPQ_FILE_DELETE_MARKER,
                                    &member));
            if (size > 0) require(SFileWriteFile(member, content->data(), size, method));
            require(SFileFinishFile(member));
        }
    }
    require(SFileCloseArchive(archive));
}

}  // namespace skyproof::test
