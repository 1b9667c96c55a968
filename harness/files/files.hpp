// Whole-file I/O. A wrong path is an InputError and a failing or full disk is a MachineError; both name the file.
#pragma once

#include <cerrno>
#include <cstddef>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace skyproof::files {

using Bytes = std::vector<std::byte>;

inline constexpr std::size_t kMebibyte = std::size_t{1} << 20;

/// Throws "FILE: cannot ACTION: REASON", as a MachineError or an InputError according to `code`.
[[noreturn]] void fail(const std::filesystem::path& file, std::string_view action, int code = errno);

/// Refuses a file of more than `limitBytes` without reading it. Pipes are read too.
Bytes read(const std::filesystem::path& file, std::size_t limitBytes);
/// Reads a file in any encoding that `decodeText` knows, and gives UTF-8.
std::string readText(const std::filesystem::path& file, std::size_t limitBytes);

enum class Durability {
    Process,  ///< Survives a kill or a full disk.
    Power,    ///< Also survives a power cut, at the price of waiting for the disk.
};

/// New content for a file, written beside it. Until `commit` the file is untouched, so several can be made ready and
/// then replaced together.
class StagedFile {
public:
    /// Creates the file's parent folders.
    StagedFile(std::filesystem::path file, std::span<const std::byte> content, Durability durability);
    StagedFile(const StagedFile&) = delete;
    StagedFile& operator=(const StagedFile&) = delete;
    ~StagedFile();

    void commit();

private:
    std::filesystem::path file_, staged_;
};

/// Deletes the staged files that killed processes have left in a folder.
void removeAbandonedParts(const std::filesystem::path& folder);

/// Writes a file atomically, creating its folders. After any failure it has either the old content or the new.
void write(const std::filesystem::path& file, std::span<const std::byte> content);
void write(const std::filesystem::path& file, std::string_view text);

void makeFolders(const std::filesystem::path& folder);
/// Does nothing if there is no such file.
void remove(const std::filesystem::path& file);
/// Expands a leading "~" to the home folder. A shell does not do so in quotes, in a file or after "=".
std::filesystem::path withHome(std::string_view path);

bool isFile(const std::filesystem::path& path);

/// `path` relative to `root`, with links resolved: "." for the root itself, and none for a path outside it.
std::optional<std::filesystem::path> routeWithin(const std::filesystem::path& root, const std::filesystem::path& path);
/// `root / name`, for a name that was read from a file. Throws InputError if it, or a link on the way, leaves the root.
std::filesystem::path within(const std::filesystem::path& root, std::string_view name);

/// Whether this is the stub that Git LFS leaves in place of a file that it has not fetched.
bool isLfsPointer(std::span<const std::byte> content);

}  // namespace skyproof::files
