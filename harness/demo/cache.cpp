#include "demo/cache.hpp"

#include <cstdlib>
#include <fstream>

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <skyproof/error.hpp>

#include "demo/demo.hpp"
#include "files/files.hpp"

namespace skyproof::demo {
namespace {

namespace fs = std::filesystem;

constexpr const char* kInventory = "inventory.txt";

/// Lists a folder's files with their sizes.
std::string inventoryOf(const fs::path& folder) {
    std::string lines;
    for (const auto& entry : fs::recursive_directory_iterator(folder)) {
        if (!entry.is_regular_file()) continue;
        lines += std::to_string(entry.file_size()) + " " + entry.path().lexically_relative(folder).string() + "\n";
    }
    return lines;
}

bool isWhole(const fs::path& folder) {
    std::ifstream inventory(folder / kInventory);
    std::uintmax_t size = 0;
    std::error_code ignored;
    int count = 0;
    for (std::string name; std::getline(inventory >> size >> std::ws, name); ++count) {
        if (fs::file_size(folder / name, ignored) != size) return false;
    }
    return count > 0;
}

/// A file lock, which the system releases however the process ends.
class FileLock {
public:
    explicit FileLock(const fs::path& file) : descriptor_(open(file.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666)) {
        if (descriptor_ < 0) throw fs::filesystem_error("cannot lock", file, {errno, std::generic_category()});
        int result = 0;
        do {
            result = flock(descriptor_, LOCK_EX);
        } while (result != 0 && errno == EINTR);
        held_ = result == 0;
    }
    FileLock(const FileLock&) = delete;
    FileLock& operator=(const FileLock&) = delete;
    ~FileLock() { close(descriptor_); }

    /// Whether the lock was taken. Some network file systems have no locks.
    bool held() const { return held_; }

private:
    int descriptor_;
    bool held_ = false;
};

void makeInPlace(const fs::path& folder, const std::function<void(const fs::path&)>& fill) {
    fs::create_directories(folder.parent_path());
    const FileLock lock(folder.parent_path() / "lock");
    if (isWhole(folder)) return;
    // Under the lock the name is fixed, so whatever a killed process left behind is cleared away.
    const fs::path staging = folder.string() + ".partial" + (lock.held() ? "" : std::to_string(getpid()));
    std::error_code ignored;
    try {
        fs::remove_all(staging);
        fill(staging);
        files::write(staging / kInventory, inventoryOf(staging));
        if (!isWhole(folder)) {
            fs::remove_all(folder);
            fs::rename(staging, folder);
        }
    } catch (...) {
        fs::remove_all(staging, ignored);
        throw;
    }
    fs::remove_all(staging, ignored);
}

fs::path pathIn(const char* variable) {
    const char* value = std::getenv(variable);
    return value == nullptr ? "" : value;
}

/// Anyone can write in the temporary folder, so a folder there is trusted only if it is ours and closed to others.
bool makePrivate(const fs::path& folder) {
    mkdir(folder.c_str(), 0700);
    struct stat status{};
    return lstat(folder.c_str(), &status) == 0 && S_ISDIR(status.st_mode) && status.st_uid == geteuid() &&
           (status.st_mode & 0077U) == 0;
}

}  // namespace

std::vector<fs::path> cacheRoots() {
    std::vector<fs::path> roots;
    if (const fs::path own = pathIn("SKYPROOF_CACHE"); !own.empty()) {
        roots.push_back(fs::absolute(own));
    } else if (const fs::path xdg = pathIn("XDG_CACHE_HOME"); xdg.is_absolute()) {
        roots.push_back(xdg / "skyproof");
    } else if (const fs::path home = pathIn("HOME"); home.is_absolute()) {
        roots.push_back(home / ".cache" / "skyproof");
    }
    for (const fs::path& temporary : {pathIn("TMPDIR"), fs::path("/tmp")}) {
        const fs::path own = temporary / ("skyproof-" + std::to_string(geteuid()));
        if (own.is_absolute() && makePrivate(own)) {
            roots.push_back(own);
            break;
        }
    }
    return roots;
}

fs::path cachedFolder(std::span<const fs::path> roots, const std::string& name,
                      const std::function<void(const fs::path&)>& fill) {
    for (const fs::path& root : roots) {
        if (isWhole(root / name)) return root / name;
    }
    std::string problems;
    for (const fs::path& root : roots) {
        try {
            makeInPlace(root / name, fill);
            return root / name;
        } catch (const std::runtime_error& error) {
            problems += "\n  " + root.string() + ": " + error.what();
        }
    }
    throw MachineError("there is nowhere to keep the demo world; set SKYPROOF_CACHE to a folder with room" + problems);
}

fs::path cachedWorld() {
    return cachedFolder(cacheRoots(), std::string("demo-") + kSourceHash,
                        [](const fs::path& folder) { writeWorld(folder); });
}

}  // namespace skyproof::demo
