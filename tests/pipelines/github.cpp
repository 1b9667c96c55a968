// As much of GitHub Actions as the workflows in ci/ use. An unknown action or expression throws.
#include <algorithm>
#include <fstream>
#include <set>
#include <sstream>
#include <stdexcept>

#include <fnmatch.h>
#include <nlohmann/json.hpp>

#include "service.hpp"

namespace skyproof::test {
namespace {

class Github : public Service {
public:
    using Service::Service;

    void takeGoldens() const override { repository.git({"merge", "--ff-only", "goldens/" + std::to_string(runId_)}); }

private:
    void runJobs(const Trigger& trigger) override {
        const bool isPull = trigger.kind == Trigger::PullRequest;
        const char* event = isPull ? "pull_request" : trigger.kind == Trigger::Push ? "push" : "workflow_dispatch";
        context_ = {{"github.event_name", event},
                    {"github.ref", isPull ? "refs/pull/1/merge" : repository.git({"symbolic-ref", "HEAD"})},
                    {"github.token", kToken},
                    {"contains(github.event.pull_request.labels.*.name, '" + trigger.label + "')", "true"},
                    {"cancelled()", ""}};
        std::ofstream(machine.path() / "artifacts.jsonl", std::ios::app).flush();
        if (!pipeline_["on"][event]) return;

        std::set<std::string> passed;
        for (const auto& entry : pipeline_["jobs"]) {
            const std::string name = entry.first.Scalar();
            const YAML::Node job = entry.second;
            const auto hasPassed = [&](const YAML::Node& need) { return passed.contains(need.Scalar()); };
            if (!isDue(job, std::ranges::all_of(itemsOf(job["needs"]), hasPassed))) continue;
            if (runMatrix(job)) {
                passed.insert(name);
            } else {
                outcome_.passed = false;
            }
            for (const auto& output : job["outputs"])
                context_["needs." + name + ".outputs." + output.first.Scalar()] = expand(output.second.Scalar());
        }
    }

    bool runMatrix(const YAML::Node& job) {
        if (!job["strategy"]) return runSteps(job);
        const std::vector shards = itemsOf(job["strategy"]["matrix"]["shard"]);
        context_["strategy.job-total"] = std::to_string(shards.size());
        bool passes = true;
        for (const YAML::Node& shard : shards) {
            context_["matrix.shard"] = shard.Scalar();
            passes = runSteps(job) && passes;
        }
        return passes;
    }

    bool runSteps(const YAML::Node& definition) {
        Job job;
        const YAML::Node container = definition["container"];
        const bool isMapping = container && container.IsMap();
        if (isMapping) job.volumes = container["volumes"].as<std::vector<std::string>>(job.volumes);
        if (!start(job, expand(scalarOf(isMapping ? container["image"] : container)))) return false;

        bool passes = true;
        for (const YAML::Node& step : definition["steps"]) {
            Variables variables;
            for (const YAML::Node& level : {pipeline_, definition, step})
                define(variables, level["env"], std::bind_front(&Github::expand, this));
            for (const auto& [name, value] : variables) context_["env." + name] = value;
            if (isDue(step, passes))
                passes = (step["run"] ? runLines(job, step, variables) : runAction(job, step)) && passes;
        }
        return passes;
    }

    bool runLines(const Job& job, const YAML::Node& step, Variables variables) {
        const std::filesystem::path outputs = job.folder.put("outputs", ""), summary = job.folder.put("summary", "");
        variables.insert({{"GITHUB_REPOSITORY", "Some-Owner/Some-Map"},
                          {"GITHUB_ACTOR", "test"},
                          {"GITHUB_SHA", repository.git({"rev-parse", "HEAD"})},
                          {"GITHUB_RUN_ID", std::to_string(runId_)},
                          {"GITHUB_OUTPUT", outputs},
                          {"GITHUB_STEP_SUMMARY", summary}});
        const bool passes = runScript(job, {"bash", "-eo", "pipefail"}, expand(step["run"].Scalar()), variables);
        outcome_.summary += textOf(summary);
        std::istringstream lines(textOf(outputs));
        for (std::string name, value; std::getline(lines, name, '=') && std::getline(lines, value);)
            setOutput(step, name, value);
        return passes;
    }

    bool runAction(const Job& job, const YAML::Node& step) {
        const auto input = [&](const char* name) { return step["with"] ? expand(scalarOf(step["with"][name])) : ""; };
        const std::string action = step["uses"].Scalar();
        const std::filesystem::path path = job.workspace() / input("path"),
                                    cache = machine.path() / "caches" / input("key");
        if (action.starts_with("actions/checkout@")) {
            checkOut(job, input("fetch-depth").empty() ? 1 : std::stoi(input("fetch-depth")));
        } else if (action.starts_with("actions/cache/restore@")) {
            copyContents(cache, path);
            setOutput(step, "cache-hit", std::filesystem::exists(cache) ? "true" : "");
        } else if (action.starts_with("actions/cache/save@")) {
            copyContents(path, cache);
        } else if (action.starts_with("actions/upload-artifact@")) {
            upload(path, input("name"));
        } else if (action.starts_with("actions/download-artifact@")) {
            const std::filesystem::path run = input("github-token") == kToken
                                                  ? outcome_.artifacts.parent_path() / input("run-id")
                                                  : outcome_.artifacts;
            if (input("name").empty()) {
                downloadMatches(run, input("pattern"), path, input("merge-multiple") == "true");
                return true;
            }
            copyContents(run / input("name"), path);
            return std::filesystem::exists(run / input("name"));
        } else {
            throw std::runtime_error("unknown action: " + action);
        }
        return true;
    }

    void upload(const std::filesystem::path& folder, const std::string& name) const {
        namespace fs = std::filesystem;
        if (!fs::exists(folder)) return;
        copyContents(folder, outcome_.artifacts / name);
        // An artifact does not keep its files' modes.
        for (const auto& file : fs::recursive_directory_iterator(outcome_.artifacts / name)) {
            if (file.is_regular_file()) fs::permissions(file, fs::perms::owner_read | fs::perms::owner_write);
        }
        const nlohmann::json run{{"id", runId_},
                                 {"repository_id", 1},
                                 {"head_repository_id", 1},
                                 {"head_branch", repository.git({"branch", "--show-current"})}};
        std::ofstream(machine.path() / "artifacts.jsonl", std::ios::app)
            << nlohmann::json{{"name", name}, {"expired", false}, {"workflow_run", run}} << '\n';
    }

    static void downloadMatches(const std::filesystem::path& run, const std::string& pattern,
                                const std::filesystem::path& folder, bool merges) {
        for (const std::filesystem::path& artifact : std::filesystem::directory_iterator(run)) {
            if (::fnmatch(pattern.c_str(), artifact.filename().c_str(), 0) == 0)
                copyContents(artifact, merges ? folder : folder / artifact.filename());
        }
    }

    void setOutput(const YAML::Node& step, const std::string& name, const std::string& value) {
        context_["steps." + scalarOf(step["id"]) + ".outputs." + name] = value;
    }

    /// Whether a job or a step runs. After a failure, it runs only if its condition asks about the status.
    bool isDue(const YAML::Node& node, bool allPassed) {
        const std::string condition = substitute(scalarOf(node["if"]), kExpression, std::identity{});
        context_["failure()"] = allPassed ? "" : "true";
        if (!allPassed && condition.find("()") == std::string::npos) return false;
        return condition.empty() || holds(condition, std::bind_front(&Github::valueOf, this));
    }

    std::string valueOf(const std::string& name) const {
        if (context_.contains(name)) return context_.at(name);
        if (name.find(".outputs.") != std::string::npos || name.starts_with("contains(")) return "";
        throw std::runtime_error("unknown expression: " + name);
    }

    std::string expand(const std::string& text) const {
        return substitute(text, kExpression, std::bind_front(&Github::valueOf, this));
    }

    static constexpr const char* kExpression = R"(\$\{\{ (.+?) \}\})";
    Variables context_;  ///< The value of each expression, by its text. An empty value is false.
};

}  // namespace

std::unique_ptr<Service> playGithub(const std::string& pipeline) {
    return std::make_unique<Github>(pipeline);
}

}  // namespace skyproof::test
