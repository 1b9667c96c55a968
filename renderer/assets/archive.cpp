#include "assets/archive.hpp"

#include <algorithm>
#include <fstream>

#include <StormLib.h>

#include <skyproof/error.hpp>

#include "assets/archive_header.hpp"
#include "formats/validation.hpp"

namespace skyproof::assets {
namespace {

/// 0 if StormLib cannot tell.
template <typename Value>
Value stormInfo(HANDLE handle, SFileInfoClass what) {
    Value value = 0;
    return SFileGetFileInfo(handle, what, &value, sizeof value, nullptr) ? value : 0;
}

}  // namespace

void Archive::Closer::operator()(void* handle) const {
    SFileCloseArchive(handle);
}

Archive::Archive(const std::filesystem::path& file) : file_(std::filesystem::absolute(file)) {
    const DWORD flags = MPQ_OPEN_READ_ONLY | MPQ_OPEN_NO_LISTFILE | MPQ_OPEN_NO_ATTRIBUTES |
                        (checkArchiveHeader(file_) == ArchiveHeader::WrongSize ? MPQ_OPEN_FORCE_MPQ_V1 : 0);
    // Opening fills in tables that the whole library shares.
    static std::mutex opening;
    const std::scoped_lock lock(opening);
    HANDLE handle = nullptr;
    if (!SFileOpenArchive(file_.c_str(), 0, flags, &handle)) {
        throw DataError(file_.string(), "cannot be opened as an MPQ archive");
    }
    tables_.reset(handle);
}

Presence Archive::find(const AssetName& name, formats::Bytes* content) const {
    const std::optional member = lookUp(name);
    if (!member) return Presence::Absent;
    if ((member->flags & MPQ_FILE_DELETE_MARKER) != 0) return Presence::Deleted;
    if (content == nullptr) return Presence::Present;
    if ((member->flags & MPQ_FILE_PATCH_FILE) != 0) {
        throw DataError(name.spelling(), file_.string() + " holds it as a later expansion's binary patch");
    }
    checkFileSize(name, file_, member->size);
    std::ifstream stream(file_, std::ios::binary);
    std::optional unpacked = unpack(stream, *member);
    if (!unpacked) throw damaged(name);
    *content = std::move(*unpacked);
    return Presence::Present;
}

// StormLib's last error is shared by all threads, so only return values are looked at.
std::optional<ArchiveMember> Archive::lookUp(const AssetName& name) const {
    if (name.empty() || name.key().size() > formats::kMaxNameLength) return std::nullopt;
    std::string spelling = name.key();
    std::ranges::replace(spelling, '/', '\\');

    const std::scoped_lock lock(mutex_);
    HANDLE archive = tables_.get(), entry = nullptr;
    if (!SFileHasFile(archive, spelling.c_str())) return std::nullopt;
    if (!SFileOpenFileEx(archive, spelling.c_str(), SFILE_OPEN_FROM_MPQ, &entry)) throw damaged(name);
    const std::unique_ptr<void, decltype(&SFileCloseFile)> closer(entry, SFileCloseFile);
    return ArchiveMember{.offset = stormInfo<ULONGLONG>(archive, SFileMpqHeaderOffset) +
                                   stormInfo<ULONGLONG>(entry, SFileInfoByteOffset),
                         .size = stormInfo<DWORD>(entry, SFileInfoFileSize),
                         .storedSize = stormInfo<DWORD>(entry, SFileInfoCompressedSize),
                         .flags = stormInfo<DWORD>(entry, SFileInfoFlags),
                         .key = stormInfo<DWORD>(entry, SFileInfoEncryptionKey),
                         .sectorSize = stormInfo<DWORD>(archive, SFileMpqSectorSize)};
}

DataError Archive::damaged(const AssetName& name) const {
    return {name.spelling(), "its copy in " + file_.string() + " is damaged"};
}

}  // namespace skyproof::assets
