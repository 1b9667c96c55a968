// Runs the built program as a user would.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>
#include <sys/types.h>

#include "support/files.hpp"

namespace skyproof::test {

struct Outcome {
    int exit = -1;  ///< Negative if a signal ended it.
    std::string out, err;
};

/// Each test has a scratch folder, which is the program's working folder.
class Program : public testing::Test {
protected:
    using Arguments = std::vector<std::string>;

    /// The test fails if the exit code is another.
    Outcome expectExit(int exit, const Arguments& arguments) const;
    /// Starts the program, and leaves it running until `finish`.
    pid_t start(Arguments arguments) const;
    Outcome finish(pid_t process) const;

    std::filesystem::path path(const std::string& name) const { return folder_.path() / name; }
    bool exists(const std::string& name) const { return std::filesystem::exists(path(name)); }
    std::string textOf(const std::string& name) const;
    nlohmann::json jsonOf(const std::string& name) const { return nlohmann::json::parse(textOf(name)); }

    ScratchFolder folder_;
};

}  // namespace skyproof::test
