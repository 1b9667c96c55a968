// Runs another program, with no shell between.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include <skyproof/units.hpp>

namespace skyproof::test {

struct Finished {
    int exitCode = 0;  ///< 128 plus the signal's number, if one ended it.
    std::string out, err;
    Milliseconds wallTime{}, cpuTime{};
    std::size_t peakBytes = 0;  ///< Of resident memory.
};

/// `environment` holds NAME=VALUE entries that win over this process's own. Throws if the program cannot be started.
Finished runProgram(const std::vector<std::string>& command, const std::vector<std::string>& environment = {});

/// Empty if there is no such program.
std::filesystem::path findOnPath(std::string_view name);

}  // namespace skyproof::test
