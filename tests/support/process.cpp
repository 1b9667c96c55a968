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

#include "support/files.hpp"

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

std::string textIn(const std::filesystem::path& file) {
    const formats::Bytes bytes = bytesOf(file);
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

Milliseconds durationOf(timeval time) {
    return std::chrono::seconds(time.tv_sec) + std::chrono::microseconds(time.tv_usec);
}

}  // namespace

Finished runProgram(const std::vector<std::string>& command, const std::vector<std::string>& environment) {
    const ScratchFolder scratch;
    const std::filesystem::path out = scratch.put("out", ""), err = scratch.put("err", "");
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, out.c_str(), O_WRONLY, 0);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, err.c_str(), O_WRONLY, 0);
    std::vector<char*> arguments = pointersTo(command);
    arguments.push_back(nullptr);

    const auto start = std::chrono::steady_clock::now();
    pid_t child = 0;
    const int error =
        posix_spawnp(&child, arguments[0], &actions, nullptr, arguments.data(), environmentWith(environment).data());
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0) throw std::system_error(error, std::generic_category(), "cannot start " + command.front());
    int status = 0;
    rusage usage{};
    while (wait4(child, &status, 0, &usage) < 0 && errno == EINTR) continue;
    const Milliseconds wallTime = std::chrono::steady_clock::now() - start;
    return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
            textIn(out),
            textIn(err),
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
