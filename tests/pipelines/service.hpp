// Plays a CI service on this machine. The script lines of a pipeline in ci/ run as they are written, with the built
// program and the real git, and with the scripts in stand_ins/ for the programs that would need a network.
#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include <yaml-cpp/yaml.h>

#include "support/files.hpp"

namespace skyproof::test {

using Variables = std::map<std::string, std::string>;

/// A git repository in a scratch folder, which starts on the branch main.
class Repository : public ScratchFolder {
public:
    Repository();
    /// Returns git's output without the last newline. Throws if git fails.
    std::string git(std::vector<std::string> arguments) const;
    /// Commits every file.
    void commit() const;
};

/// What starts a pipeline on the repository's current commit.
struct Trigger {
    enum Kind { Push, PullRequest, ByHand } kind = Push;
    std::string label;  ///< A pull request's.
};

struct Outcome {
    bool passed = true;
    std::string log;
    std::string summary;              ///< What the service shows a reviewer.
    std::filesystem::path artifacts;  ///< Holds a folder for each artifact.
};

class Service {
public:
    static constexpr const char* kToken = "job-token";

    explicit Service(const std::string& pipeline);
    virtual ~Service() = default;

    Outcome run(const Trigger& trigger);
    /// Puts the goldens that the last run regenerated into the repository, as its owner would.
    virtual void takeGoldens() const = 0;

    Repository repository;
    Variables yours;  ///< Replaces the pipeline's own values for these variables.
    /// The service's storage, and the root of the runner's file system.
    ScratchFolder machine;

protected:
    /// One job's container. It starts with an empty working folder.
    struct Job {
        ScratchFolder folder;
        std::vector<std::string> volumes;  ///< Each is HOST_PATH:CONTAINER_PATH, as docker takes it.

        std::filesystem::path workspace() const { return folder.path() / "workspace"; }
    };

    virtual void runJobs(const Trigger& trigger) = 0;

    /// False if the image is neither a public one nor one that was pushed from the commit under test.
    bool start(const Job& job, const std::string& image);
    void checkOut(const Job& job, int depth) const;
    /// Whether the script succeeded.
    bool runScript(const Job& job, std::vector<std::string> shell, const std::string& script, Variables variables);

    /// Adds a mapping of the pipeline to `variables`, passing each value through `expand`.
    void define(Variables& variables, const YAML::Node& mapping,
                const std::function<std::string(const std::string&)>& expand) const;

    const YAML::Node pipeline_;
    int runId_ = 0;
    Outcome outcome_;
};

std::unique_ptr<Service> playGithub(const std::string& pipeline);
std::unique_ptr<Service> playGitlab(const std::string& pipeline);

/// The text of a scalar, or "" for an absent key.
std::string scalarOf(const YAML::Node& node);
/// The items of a sequence. A scalar is one item, and an absent key has none.
std::vector<YAML::Node> itemsOf(const YAML::Node& node);

/// Replaces each match of `pattern` with the value of its first group.
std::string substitute(const std::string& text, const char* pattern,
                       const std::function<std::string(const std::string&)>& valueOf);
/// Evaluates terms joined by &&. A term is `a == b`, `a != b`, `a !~ /text/`, `a` or `!a`.
bool holds(const std::string& condition, const std::function<std::string(const std::string&)>& valueOf);

/// Copies a folder's contents into another, which it makes. Does nothing if there is no such folder.
void copyContents(const std::filesystem::path& from, const std::filesystem::path& to);

}  // namespace skyproof::test
