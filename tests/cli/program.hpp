// Runs the built program as a user would.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "support/process.hpp"

namespace skyproof::test {

/// Each test has a scratch folder, which is the program's working folder.
class Program : public testing::Test {
protected:
    using Arguments = std::vector<std::string>;

    /// The test fails if the exit code is another.
    Finished expectExit(int exit, const Arguments& arguments) const;
    /// `through` is a command that runs the program, such as `env` with its arguments.
    Process start(Arguments arguments, const Arguments& through = {}) const;

    std::filesystem::path path(const std::string& name) const { return folder_.path() / name; }
    bool exists(const std::string& name) const { return std::filesystem::exists(path(name)); }
    std::string textOf(const std::string& name) const { return test::textOf(path(name)); }
    nlohmann::json jsonOf(const std::string& name) const { return nlohmann::json::parse(textOf(name)); }

    ScratchFolder folder_;
};

}  // namespace skyproof::test
