#include "program.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

namespace skyproof::test {

Outcome Program::expectExit(int exit, const Arguments& arguments) const {
    Outcome outcome = finish(start(arguments));
    EXPECT_EQ(outcome.exit, exit) << testing::PrintToString(arguments) << '\n' << outcome.out << outcome.err;
    return outcome;
}

pid_t Program::start(Arguments arguments) const {
    arguments.insert(arguments.begin(), SKYPROOF_PROGRAM);
    std::vector<char*> pointers(arguments.size() + 1);
    for (std::size_t i = 0; i < arguments.size(); ++i) pointers[i] = arguments[i].data();

    posix_spawn_file_actions_t actions;
    ::posix_spawn_file_actions_init(&actions);
    ::posix_spawn_file_actions_addchdir_np(&actions, folder_.path().c_str());
    ::posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "stdout", O_WRONLY | O_CREAT | O_TRUNC, 0600);
    ::posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "stderr", O_WRONLY | O_CREAT | O_TRUNC, 0600);
    pid_t process = 0;
    const int error = ::posix_spawn(&process, SKYPROOF_PROGRAM, &actions, nullptr, pointers.data(), environ);
    ::posix_spawn_file_actions_destroy(&actions);
    if (error != 0) throw std::system_error(error, std::generic_category(), SKYPROOF_PROGRAM);
    return process;
}

Outcome Program::finish(pid_t process) const {
    int status = 0;
    ::waitpid(process, &status, 0);
    return {WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status), textOf("stdout"), textOf("stderr")};
}

std::string Program::textOf(const std::string& name) const {
    const formats::Bytes bytes = bytesOf(path(name));
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

}  // namespace skyproof::test
