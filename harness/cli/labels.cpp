#include "cli/labels.hpp"

#include <array>
#include <cstdlib>

#include <skyproof/error.hpp>

#include "run/console.hpp"

namespace skyproof::cli {

report::Labels labelsFrom(const Arguments& arguments) {
    constexpr std::array kCommitVariables{
        "GITHUB_SHA",           // GitHub Actions
        "CI_COMMIT_SHA",        // GitLab
        "BUILDKITE_COMMIT",     // Buildkite
        "CIRCLE_SHA1",          // CircleCI
        "BUILD_SOURCEVERSION",  // Azure Pipelines
        "BITBUCKET_COMMIT",     // Bitbucket Pipelines
        "GIT_COMMIT",           // Jenkins
    };
    report::Labels labels;
    for (const std::string& text : arguments.all("--label")) {
        const std::size_t equals = text.find('=');
        if (equals == std::string::npos || equals == 0)
            throw InputError(fmt::format("--label {}: expected KEY=VALUE, such as commit=1a2b3c4", text));
        // A CI service leaves some variables empty, such as a tag's branch, and that must not stop the run.
        if (equals + 1 == text.size()) {
            run::warn(fmt::format("--label {} has no value, so it is left out", text));
        } else {
            labels[text.substr(0, equals)] = text.substr(equals + 1);
        }
    }
    for (const char* variable : kCommitVariables) {
        const char* commit = std::getenv(variable);
        if (commit != nullptr && *commit != '\0') labels.emplace(report::kCommitLabel, commit);
    }
    return labels;
}

}  // namespace skyproof::cli
