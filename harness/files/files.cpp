#include "files/files.hpp"

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <charconv>
#include <csignal>
#include <system_error>
#include <utility>

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <skyproof/error.hpp>

#include "formats/text.hpp"

namespace skyproof::files {
namespace {

namespace fs = std::filesystem;

class Descriptor {
public:
    Descriptor(const fs::path& file, int flags) : number_(::open(file.c_str(), flags | O_CLOEXEC, 0666)) {}
    Descriptor(const Descriptor&) = delete;
    Descriptor& operator=(const Descriptor&) = delete;
    ~Descriptor() { close(); }

    int number() const { return number_; }
    bool isOpen() const { return number_ >= 0; }
    /// Returns false on failure. Network file systems may not report a full disk until the file is closed.
    bool close() { return !isOpen() || ::close(std::exchange(number_, -1)) == 0; }

private:
    int number_;
};

/// Leaves the reason for a failure in errno.
bool writeAll(Descriptor& out, std::span<const std::byte> content, Durability durability) {
    if (!out.isOpen()) return false;
    while (!content.empty()) {
        const ssize_t written = ::write(out.number(), content.data(), content.size());
        if (written < 0 && errno != EINTR) return false;
        content = content.subspan(std::size_t(std::max<ssize_t>(written, 0)));
    }
    return (durability == Durability::Process || ::fsync(out.number()) == 0) && out.close();
}

constexpr std::string_view kPartPrefix = ".skyproof-", kPartSuffix = ".part";

fs::path stagingNameFor(const fs::path& file) {
    static std::atomic<unsigned> serial = 0;
    return file.parent_path() / fmt::format("{}{}-{}{}", kPartPrefix, ::getpid(), serial++, kPartSuffix);
}

}  // namespace

void fail(const fs::path& file, std::string_view action, int code) {
    const std::string message =
        fmt::format("{}: cannot {}: {}", file.string(), action, std::generic_category().message(code));
    for (const int machineFault : {ENOSPC, EDQUOT, EFBIG, EIO, EROFS, ENOMEM, EMFILE, ENFILE}) {
        if (code == machineFault) throw MachineError(message);
    }
    throw InputError(message);
}

Bytes read(const fs::path& file, std::size_t limitBytes) {
    const Descriptor in(file, O_RDONLY);
    struct stat status{};
    if (!in.isOpen() || ::fstat(in.number(), &status) != 0) fail(file, "read it");

    constexpr std::size_t kPipeStep = std::size_t{64} << 10;
    Bytes content;
    std::size_t filled = 0;
    while (std::max(filled, std::size_t(status.st_size)) <= limitBytes) {
        if (filled == content.size())
            content.resize(std::max({std::size_t(status.st_size) + 1, 2 * filled, kPipeStep}));
        const ssize_t count = ::read(in.number(), content.data() + filled, content.size() - filled);
        if (count < 0 && errno != EINTR) fail(file, "read it");
        if (count == 0) {
            content.resize(filled);
            return content;
        }
        filled += std::size_t(std::max<ssize_t>(count, 0));
    }
    throw InputError(fmt::format("{}: it is larger than the limit of {:g} MiB", file.string(),
                                 double(limitBytes) / double(kMebibyte)));
}

std::string readText(const fs::path& file, std::size_t limitBytes) {
    return formats::decodeText(read(file, limitBytes), file.string());
}

StagedFile::StagedFile(fs::path file, std::span<const std::byte> content, Durability durability)
    : file_(std::move(file)), staged_(stagingNameFor(file_)) {
    makeFolders(file_.parent_path());
    Descriptor out(staged_, O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW);
    if (writeAll(out, content, durability)) return;
    const int code = errno;
    ::unlink(staged_.c_str());
    fail(file_, "write it", code);
}

StagedFile::~StagedFile() {
    if (!staged_.empty()) ::unlink(staged_.c_str());
}

void StagedFile::commit() {
    if (::rename(staged_.c_str(), file_.c_str()) != 0) fail(file_, "write it");
    staged_.clear();
}

void removeAbandonedParts(const fs::path& folder) {
    std::error_code ignored;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, ignored)) {
        const std::string name = entry.path().filename();
        if (!name.starts_with(kPartPrefix) || !name.ends_with(kPartSuffix)) continue;
        pid_t writer = 0;
        std::from_chars(name.data() + kPartPrefix.size(), name.data() + name.size(), writer);
        if (writer > 0 && ::kill(writer, 0) != 0 && errno == ESRCH) ::unlink(entry.path().c_str());
    }
}

void write(const fs::path& file, std::span<const std::byte> content) {
    std::error_code ignored;
    if (fs::is_other(fs::status(file, ignored))) {
        // A device or a pipe must be written to, and not replaced.
        Descriptor out(file, O_WRONLY);
        if (!writeAll(out, content, Durability::Process)) fail(file, "write it");
        return;
    }
    const fs::path target = fs::is_symlink(file, ignored) ? fs::canonical(file, ignored) : file;
    StagedFile(target.empty() ? file : target, content, Durability::Process).commit();
}

void write(const fs::path& file, std::string_view text) {
    write(file, std::as_bytes(std::span(text)));
}

void makeFolders(const fs::path& folder) {
    std::error_code error;
    if (!folder.empty()) fs::create_directories(folder, error);
    if (error) fail(folder, "make this folder", error.value());
}

void remove(const fs::path& file) {
    if (::unlink(file.c_str()) != 0 && errno != ENOENT) fail(file, "delete it");
}

std::filesystem::path withHome(std::string_view path) {
    if (path != "~" && !path.starts_with("~/")) return path;
    const char* home = std::getenv("HOME");
    if (home == nullptr || *home == '\0')
        throw InputError(fmt::format("{}: HOME is not set, so ~ has no meaning; write the path out", path));
    return home + std::string(path.substr(1));
}

bool isFile(const fs::path& path) {
    std::error_code ignored;
    return fs::is_regular_file(path, ignored);
}

std::optional<fs::path> routeWithin(const fs::path& root, const fs::path& path) {
    const auto real = [](const fs::path& spelt) {
        std::error_code ignored;
        return fs::weakly_canonical(fs::absolute(spelt.empty() ? "." : spelt), ignored);
    };
    fs::path route = real(path).lexically_relative(real(root));
    if (route.empty() || *route.begin() == "..") return std::nullopt;
    return route;
}

fs::path within(const fs::path& root, std::string_view name) {
    const auto route = routeWithin(root, root / name);
    if (!route || route == ".") {
        throw InputError(fmt::format("{}: \"{}\" is not a file inside this folder, or a link on its way leads out",
                                     root.string(), name));
    }
    return root / *route;
}

bool isLfsPointer(std::span<const std::byte> content) {
    const std::string_view text(reinterpret_cast<const char*>(content.data()), content.size());
    return text.starts_with("version https://git-lfs.github.com/spec/");
}

}  // namespace skyproof::files
