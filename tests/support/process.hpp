// Runs another program, with no shell between.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include <sys/types.h>

#include <skyproof/units.hpp>

#include "support/files.hpp"

namespace skyproof::test {

struct Finished {
    int exitCode = 0;  ///< 128 plus the signal's number, if one ended it.
    std::string out, err;
    Milliseconds wallTime{}, cpuTime{};
    std::size_t peakBytes = 0;  ///< The peak resident memory.
};

/// A program that has been started.
class Process {
public:
    /// `environment` holds NAME=VALUE entries that win over this process's own. Throws if the program cannot be
    /// started.
    explicit Process(const std::vector<std::string>& command, const std::vector<std::string>& environment = {},
                     const std::filesystem::path& workingFolder = ".");

    pid_t id() const { return id_; }
    Finished finish() const;

private:
    ScratchFolder scratch_;
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
    pid_t id_ = 0;
};

inline Finished runProgram(const std::vector<std::string>& command, const std::vector<std::string>& environment = {}) {
    return Process(command, environment).finish();
}

/// The path of a program on PATH, or an empty path if there is none.
std::filesystem::path findOnPath(std::string_view name);

}  // namespace skyproof::test
