#include "run/timing/build_comparison.hpp"

#include <bit>
#include <csignal>
#include <cstdlib>
#include <future>
#include <system_error>

#include <fcntl.h>
#include <fmt/core.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <skyproof/error.hpp>

#include "files/files.hpp"
#include "run/console.hpp"
#include "run/interrupt.hpp"
#include "run/run_folder.hpp"
#include "run/timing/figures.hpp"
#include "run/timing/rounds.hpp"

namespace skyproof::run {
namespace {

class TemporaryFolder {
public:
    TemporaryFolder() {
        std::string name = std::filesystem::temp_directory_path() / "skyproof-rounds-XXXXXX";
        if (::mkdtemp(name.data()) == nullptr) files::fail(name, "make this folder");
        path_ = name;
    }
    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;
    ~TemporaryFolder() {
        std::error_code ignored;
        std::filesystem::remove_all(path_, ignored);
    }

    const std::filesystem::path& path() const { return path_; }

private:
    std::filesystem::path path_;
};

std::vector<char*> pointersTo(std::vector<std::string>& texts) {
    std::vector<char*> pointers;
    pointers.reserve(texts.size() + 1);
    for (std::string& text : texts) pointers.push_back(text.data());
    pointers.push_back(nullptr);
    return pointers;
}

/// The environment for a round. It turns off llvmpipe's threads, whose scheduling would add noise to the times.
/// It also marks the run as a round: an earlier release ignores an unknown variable, but would refuse an unknown flag.
std::vector<std::string> steadyEnvironment() {
    std::vector<std::string> variables;
    for (char** variable = environ; *variable != nullptr; ++variable) variables.emplace_back(*variable);
    if (std::getenv("LP_NUM_THREADS") == nullptr) variables.emplace_back("LP_NUM_THREADS=0");
    variables.emplace_back(std::string(kRoundVariable) + "=1");
    return variables;
}

/// Runs a program to its end, with all that it prints going to `log`. Gives its exit code, or none if it was killed.
/// If it runs past the timeout, kills it and throws InputError.
std::optional<int> runProgram(std::vector<std::string> arguments, const std::filesystem::path& log,
                              std::chrono::duration<double> timeout) {
    std::vector<std::string> environment = steadyEnvironment();
    posix_spawn_file_actions_t actions;
    ::posix_spawn_file_actions_init(&actions);
    ::posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, log.c_str(), O_WRONLY | O_CREAT | O_TRUNC, 0600);
    ::posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
    pid_t child = 0;
    const int error = ::posix_spawnp(&child, arguments.front().c_str(), &actions, nullptr, pointersTo(arguments).data(),
                                     pointersTo(environment).data());
    ::posix_spawn_file_actions_destroy(&actions);
    if (error != 0) files::fail(arguments.front(), "run it", error);
    int status = 0;
    std::future ending = std::async(std::launch::async, [&] {
        while (::waitpid(child, &status, 0) < 0 && errno == EINTR) continue;
    });
    if (ending.wait_for(timeout) == std::future_status::timeout) {
        ::kill(child, SIGKILL);
        throw InputError(fmt::format("{} was stopped after {} s; if it needs longer, raise --against-timeout",
                                     arguments.front(), timeout.count()));
    }
    return WIFEXITED(status) ? std::optional(WEXITSTATUS(status)) : std::nullopt;
}

std::vector<report::LoadPass> runRound(std::vector<std::string> arguments, const std::string& checkpoint,
                                       std::chrono::duration<double> timeout) {
    const TemporaryFolder scratch;
    const auto out = scratch.path() / "run", log = scratch.path() / "log";
    // With no goldens there is nothing to compare, which saves time.
    arguments.insert(arguments.end(), {"--filter=" + checkpoint, "--out", out, "--golden", scratch.path() / "none"});
    const std::optional exit = runProgram(arguments, log, timeout);
    stopIfInterrupted();

    if (files::isFile(out / kReportName)) {
        const report::Report report = report::readReport(out / kReportName);
        if (!report.checkpoints.empty() && !report.checkpoints.front().passes.empty())
            return report.checkpoints.front().passes;
    }
    const std::string message = fmt::format("{} could not time this checkpoint. It said:\n{}", arguments.front(),
                                            files::readText(log, 16 * files::kMebibyte));
    constexpr int kMachineFault = 3;
    if (exit == kMachineFault) throw MachineError(message);
    throw InputError(message);
}

}  // namespace

void checkOtherBuild(const BuildComparison& builds) {
    const TemporaryFolder scratch;
    if (runProgram({builds.theirs.front(), "--version"}, scratch.path() / "log", builds.timeout) == 0) return;
    throw InputError(fmt::format("{} --version failed. It said:\n{}", builds.theirs.front(),
                                 files::readText(scratch.path() / "log", files::kMebibyte)));
}

void compareBuilds(const BuildComparison& builds, report::Checkpoint& checkpoint, double maxSlowdown) {
    constexpr int kMostSets = 8;
    Rounds rounds;
    for (int set = 0; set == 0 || (set < kMostSets && !rounds.suffice(checkpoint, maxSlowdown)); ++set) {
        const int end = (set + 1) * builds.rounds;
        for (int round = set * builds.rounds; round < end; ++round) {
            showProgress(fmt::format("{}, round {} of {}", checkpoint.name, round + 1, end));
            // The Thue-Morse order cancels a steady drift, and falls in step with no periodic load.
            const bool oursFirst = std::popcount(unsigned(round)) % 2 == 1;
            for (const bool isOurs : {oursFirst, !oursFirst}) {
                (isOurs ? rounds.ours : rounds.theirs)
                    .push_back(runRound(isOurs ? builds.ours : builds.theirs, checkpoint.name, builds.timeout));
            }
        }
    }
    applyRounds(checkpoint, rounds, maxSlowdown);
}

}  // namespace skyproof::run
