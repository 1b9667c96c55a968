#include "support/process.hpp"

#include <algorithm>
#include <cstdlib>
#include <sstream>
#include <system_error>

#include <fcntl.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

namespace skyproof::test {
namespace {

std::vector<char*> pointersTo(const std::vector<std::string>& words) {
    std::vector<char*> pointers;
    pointers.reserve(words.size());
    for (const std::string& word : words) pointers.push_back(const_cast<char*>(word.c_str()));
    return pointers;
}

std::vector<char*> environmentWith(const std::vector<std::string>& overrides) {
    std::vector<char*> entries = pointersTo(overrides);
    for (char** entry = environ; *entry != nullptr; ++entry) {
        const std::string_view text = *entry, name = text.substr(0, text.find('=') + 1);
        const auto replaces = [&](const std::string& other) { return other.starts_with(name); };
        if (std::ranges::none_of(overrides, replaces)) entries.push_back(*entry);
    }
    entries.push_back(nullptr);
    return entries;
}

Milliseconds durationOf(timeval time) {
    return std::chrono::seconds(time.tv_sec) + std::chrono::microseconds(time.tv_usec);
}

}  // namespace

Process::Process(const std::vector<std::string>& command, const std::vector<std::string>& environment,
                 const std::filesystem::path& workingFolder) {
    const std::filesystem::path out = scratch_.put("out", ""), err = scratch_.put("err", "");
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, out.c_str(), O_WRONLY, 0);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, err.c_str(), O_WRONLY, 0);
    posix_spawn_file_actions_addchdir_np(&actions, workingFolder.c_str());
    std::vector<char*> arguments = pointersTo(command);
    arguments.push_back(nullptr);

    const int error =
        posix_spawnp(&id_, arguments[0], &actions, nullptr, arguments.data(), environmentWith(environment).data());
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0) throw std::system_error(error, std::generic_category(), "cannot start " + command.front());
}

Finished Process::finish() const {
    int status = 0;
    rusage usage{};
    while (wait4(id_, &status, 0, &usage) < 0 && errno == EINTR) continue;
    const Milliseconds wallTime = std::chrono::steady_clock::now() - start_;
    return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
            textOf(scratch_.path() / "out"),
            textOf(scratch_.path() / "err"),
            wallTime,
            durationOf(usage.ru_utime) + durationOf(usage.ru_stime),
            std::size_t(usage.ru_maxrss) << 10};
}

std::filesystem::path findOnPath(std::string_view name) {
    const char* path = std::getenv("PATH");
    std::istringstream folders(path != nullptr ? path : "");
    for (std::string folder; std::getline(folders, folder, ':');) {
        std::filesystem::path program = std::filesystem::path(folder) / name;
        if (access(program.c_str(), X_OK) == 0) return program;
    }
    return {};
}

}  // namespace skyproof::test
