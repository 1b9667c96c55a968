#include "files/output_folder.hpp"

#include <cerrno>
#include <sstream>
#include <utility>

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <unistd.h>

#include <skyproof/error.hpp>

#include "files/files.hpp"

namespace skyproof::files {

OutputFolder::OutputFolder(std::filesystem::path folder) : folder_(std::move(folder)) {
    makeFolders(folder_);
    const auto list = folder_ / kListName;
    list_ = ::open(list.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC | O_NOFOLLOW, 0666);
    if (list_ < 0) fail(list, "write it");
    try {
        // A file system that has no locks is no reason to stop.
        if (::flock(list_, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
            throw InputError(
                fmt::format("{}: another skyproof is writing there; give another --out", folder_.string()));
        }
        deleteEarlierFiles();
        if (::ftruncate(list_, 0) != 0) fail(list, "write it");
    } catch (...) {
        ::close(list_);
        throw;
    }
}

OutputFolder::~OutputFolder() {
    ::close(list_);
}

void OutputFolder::deleteEarlierFiles() {
    std::istringstream names(readText(folder_ / kListName, 256 * kMebibyte));
    for (std::string name; std::getline(names, name);) {
        const auto file = within(folder_, name);
        if (file != folder_ / name) continue;  // A link has taken its place.
        files::remove(file);
        // Only an empty folder can go.
        for (auto parent = std::filesystem::path(name).parent_path(); !parent.empty(); parent = parent.parent_path()) {
            ::rmdir((folder_ / parent).c_str());
        }
    }
}

std::filesystem::path OutputFolder::claim(const std::string& name) {
    auto file = within(folder_, name);
    const std::scoped_lock lock(mutex_);
    if (claimed_.contains(name)) return file;
    if (::access(file.c_str(), F_OK) == 0) {
        throw InputError(
            fmt::format("{}: skyproof did not write this file, and will not replace it; move it, or give "
                        "another --out",
                        file.string()));
    }
    // The list is written first, so that a kill leaves no file of ours off it.
    const std::string line = name + '\n';
    const ssize_t written = ::write(list_, line.data(), line.size());
    if (written != std::ssize(line)) fail(folder_ / kListName, "write it", written < 0 ? errno : ENOSPC);
    claimed_.insert(name);
    return file;
}

std::string OutputFolder::write(const std::string& name, std::span<const std::byte> content) {
    files::write(claim(name), content);
    return name;
}

std::string OutputFolder::write(const std::string& name, std::string_view text) {
    return write(name, std::as_bytes(std::span(text)));
}

}  // namespace skyproof::files
