#include "files/output_folder.hpp"

#include <algorithm>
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
namespace {

namespace fs = std::filesystem;

std::vector<fs::path> namesListedIn(const fs::path& folder) {
    std::vector<fs::path> names;
    if (!isFile(folder / OutputFolder::kListName)) return names;
    std::istringstream lines(readText(folder / OutputFolder::kListName, 256 * kMebibyte));
    for (std::string line; std::getline(lines, line);) names.emplace_back(line);
    return names;
}

}  // namespace

OutputFolder::OutputFolder(fs::path folder) : folder_(std::move(folder)) {
    makeFolders(folder_);
    const auto list = folder_ / kListName;
    list_ = ::open(list.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC | O_NOFOLLOW, 0666);
    if (list_ < 0) fail(list, "write it");
    try {
        // Carry on unlocked if the file system does not support locks.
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

bool OutputFolder::wouldDelete(const fs::path& folder, const fs::path& file) {
    const auto route = routeWithin(folder, file);
    return route && std::ranges::count(namesListedIn(folder), *route) > 0;
}

void OutputFolder::deleteEarlierFiles() {
    std::set<fs::path, std::greater<>> subfolders;  // Ordered so that children come before parents.
    for (const fs::path& name : namesListedIn(folder_)) {
        if (routeWithin(folder_, folder_ / name) != name) continue;  // The path now goes through a symbolic link.
        files::remove(folder_ / name);
        for (auto parent = name.parent_path(); !parent.empty(); parent = parent.parent_path())
            subfolders.insert(parent);
    }
    for (const fs::path& subfolder : subfolders) {
        removeAbandonedParts(folder_ / subfolder);
        ::rmdir((folder_ / subfolder).c_str());  // Fails harmlessly unless the folder is empty.
    }
    removeAbandonedParts(folder_);
}

void OutputFolder::checkFree(const std::string& name) const {
    const fs::path file = within(folder_, name);
    if (::access(file.c_str(), F_OK) != 0) return;
    throw InputError(
        fmt::format("{}: skyproof did not write this file, and will not replace it; move it, or give another --out",
                    file.string()));
}

fs::path OutputFolder::claim(const std::string& name) {
    auto file = within(folder_, name);
    const std::scoped_lock lock(mutex_);
    if (claimed_.contains(name)) return file;
    checkFree(name);
    // The name is listed before the file is written, so a kill leaves no unlisted file.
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
