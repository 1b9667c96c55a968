#include "assets/archive.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <fstream>

#include <StormLib.h>
#include <fmt/core.h>

#include <skyproof/error.hpp>

#include "formats/map_file.hpp"

namespace skyproof::assets {
namespace {

/// The header is at a multiple of 512 bytes, no further in than this.
constexpr std::size_t kHeaderSearchBytes = std::size_t{1} << 20U;

/// StormLib forgives tables that lie past the end of the file, which would make a cut archive look like an empty one,
/// and it allocates whatever their counts ask for.
void checkArchiveTables(const formats::Reader& header, std::uint64_t bytesFromHeader) {
    const auto version = header.at<std::uint16_t>(12);
    if (version > MPQ_FORMAT_VERSION_4) header.fail(fmt::format("unknown archive version {}", version));
    if (header.at<std::uint16_t>(14) > 15) header.fail("the archive's sector size is out of range");
    for (std::size_t table = 0; table < 2; ++table) {
        const std::uint64_t high = version > 0 ? header.at<std::uint16_t>(40 + 2 * table) : 0;
        const std::uint64_t offset = high << 32U | header.at<std::uint32_t>(16 + 4 * table);
        const std::uint64_t bytes = std::uint64_t{header.at<std::uint32_t>(24 + 4 * table)} * 16;
        const bool mayBeCompressed = version > MPQ_FORMAT_VERSION_2;
        if (bytes > kMaxFileBytes || offset + (mayBeCompressed ? 0 : bytes) > bytesFromHeader) {
            header.fail("the archive's tables lie past its end: it is damaged, or was not copied in full");
        }
    }
}

void checkArchive(const std::filesystem::path& file) {
    std::ifstream stream(file, std::ios::binary);
    if (!stream) throw DataError(file.string(), "cannot be read: " + std::generic_category().message(errno));
    const std::uint64_t size = std::filesystem::file_size(file);
    std::array<std::byte, 512> block{};
    for (std::size_t offset = 0; offset < kHeaderSearchBytes && stream; offset += block.size()) {
        stream.read(reinterpret_cast<char*>(block.data()), block.size());
        const formats::Reader header(file.native(), std::span(block).first(std::size_t(stream.gcount())));
        if (header.size() < 4 || header.at<std::uint32_t>(0) != ID_MPQ) continue;
        checkArchiveTables(header, size - offset);
        return;
    }
    throw DataError(file.string(), "not an MPQ archive");
}

}  // namespace

void Archive::Closer::operator()(void* handle) const {
    SFileCloseArchive(handle);
}

Archive::Archive(const std::filesystem::path& file) : file_(std::filesystem::absolute(file)) {
    checkArchive(file_);
    giveBack(borrow());
}

Presence Archive::find(const AssetName& name, formats::Bytes* content) const {
    if (name.empty() || name.key().size() > formats::kMaxNameLength) return Presence::Absent;
    Handle handle = borrow();
    const Presence presence = findWith(handle.get(), name, content);
    giveBack(std::move(handle));
    return presence;
}

Archive::Handle Archive::borrow() const {
    if (const std::scoped_lock lock(mutex_); !idle_.empty()) {
        Handle handle = std::move(idle_.back());
        idle_.pop_back();
        return handle;
    }
    // Opening fills in tables that the whole library shares.
    static std::mutex opening;
    const std::scoped_lock lock(opening);
    HANDLE handle = nullptr;
    constexpr DWORD kFlags = MPQ_OPEN_READ_ONLY | MPQ_OPEN_NO_LISTFILE | MPQ_OPEN_NO_ATTRIBUTES;
    if (!SFileOpenArchive(file_.c_str(), 0, kFlags, &handle)) {
        throw DataError(file_.string(), "cannot be opened as an MPQ archive");
    }
    return Handle(handle);
}

void Archive::giveBack(Handle handle) const {
    const std::scoped_lock lock(mutex_);
    idle_.push_back(std::move(handle));
}

// StormLib's last error is shared by all threads, so only return values are looked at.
Presence Archive::findWith(void* handle, const AssetName& name, formats::Bytes* content) const {
    std::string member = name.key();
    std::ranges::replace(member, '/', '\\');
    if (!SFileHasFile(handle, member.c_str())) return Presence::Absent;

    const auto damaged = [&] { return DataError(name.spelling(), "its copy in " + file_.string() + " is damaged"); };
    HANDLE opened = nullptr;
    if (!SFileOpenFileEx(handle, member.c_str(), SFILE_OPEN_FROM_MPQ, &opened)) throw damaged();
    const std::unique_ptr<void, decltype(&SFileCloseFile)> closer(opened, SFileCloseFile);

    DWORD flags = 0;
    if (!SFileGetFileInfo(opened, SFileInfoFlags, &flags, sizeof flags, nullptr)) throw damaged();
    if ((flags & MPQ_FILE_DELETE_MARKER) != 0) return Presence::Deleted;
    if (content == nullptr) return Presence::Present;
    if ((flags & MPQ_FILE_PATCH_FILE) != 0) {
        throw DataError(name.spelling(), file_.string() + " holds it as a later expansion's binary patch");
    }

    const DWORD size = SFileGetFileSize(opened, nullptr);
    checkFileSize(name, size);
    content->resize(size);
    DWORD read = 0;
    if (size > 0 && (!SFileReadFile(opened, content->data(), size, &read, nullptr) || read != size)) throw damaged();
    return Presence::Present;
}

}  // namespace skyproof::assets
