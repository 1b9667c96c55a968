// As much of GitLab CI as the pipelines in ci/ use.
#include <algorithm>
#include <regex>
#include <set>
#include <stdexcept>

#include "service.hpp"

namespace skyproof::test {
namespace {

class Gitlab : public Service {
public:
    using Service::Service;

    void takeGoldens() const override {
        copyContents(outcome_.artifacts / "skyproof:regenerate", repository.path());
        repository.commit();
    }

private:
    void runJobs(const Trigger& trigger) override {
        variables_ = predefinedVariables(trigger);
        if (pipeline_["workflow"] && !allows(pipeline_["workflow"]["rules"])) return;

        std::set<std::string> passed, absent;
        const auto isMet = [&](const YAML::Node& need) {
            return passed.contains(nameOfNeed(need)) ||
                   (need.IsMap() && need["optional"].as<bool>() && absent.contains(nameOfNeed(need)));
        };
        for (const auto& entry : pipeline_) {
            const std::string name = entry.first.Scalar();
            const YAML::Node job = entry.second;
            if (!job["script"]) continue;
            variables_ = predefinedVariables(trigger);
            for (const YAML::Node& level : {templateOf(job), job})
                define(variables_, level["variables"], std::bind_front(&Gitlab::expand, this));

            if (!allows(job["rules"]) || (scalarOf(job["when"]) == "manual" && trigger.kind != Trigger::ByHand)) {
                absent.insert(name);
            } else if (std::ranges::all_of(itemsOf(job["needs"]), isMet) && runParallel(name, job)) {
                passed.insert(name);
            } else if (!job["allow_failure"].as<bool>(false)) {
                outcome_.passed = false;
            }
        }
        outcome_.summary = outcome_.log;
    }

    Variables predefinedVariables(const Trigger& trigger) const {
        Variables variables{{"CI_PIPELINE_SOURCE", trigger.kind == Trigger::ByHand ? "web" : "push"},
                            {"CI_DEFAULT_BRANCH", "main"},
                            {"CI_COMMIT_SHA", repository.git({"rev-parse", "HEAD"})},
                            {"CI_REGISTRY", "registry.invalid"},
                            {"CI_REGISTRY_IMAGE", "registry.invalid/some-owner/some-map"},
                            {"CI_REGISTRY_USER", "gitlab-ci-token"},
                            {"CI_REGISTRY_PASSWORD", kToken},
                            {"CI_JOB_TOKEN", kToken},
                            {"CI_API_V4_URL", "https://gitlab.invalid/api/v4"},
                            {"CI_PROJECT_ID", "1"},
                            {"CI_MERGE_REQUEST_TARGET_BRANCH_SHA", ""}};
        if (trigger.kind == Trigger::PullRequest) {
            variables["CI_PIPELINE_SOURCE"] = "merge_request_event";
            variables["CI_MERGE_REQUEST_LABELS"] = trigger.label;
            variables["CI_MERGE_REQUEST_DIFF_BASE_SHA"] = repository.git({"merge-base", "main", "HEAD"});
        } else {
            variables["CI_COMMIT_BRANCH"] = repository.git({"branch", "--show-current"});
        }
        return variables;
    }

    bool runParallel(const std::string& name, const YAML::Node& job) {
        const int count = job["parallel"].as<int>(1);
        variables_["CI_NODE_TOTAL"] = std::to_string(count);
        bool passes = true;
        for (int index = 1; index <= count; ++index) {
            variables_["CI_NODE_INDEX"] = std::to_string(index);
            passes = runJob(name, job) && passes;
        }
        return passes;
    }

    bool runJob(const std::string& name, const YAML::Node& definition) {
        Job job;
        if (definition["tags"]) job.volumes = documentedVolumes();
        const std::string image =
            expand(scalarOf(definition["image"] ? definition["image"] : templateOf(definition)["image"]));
        if (!start(job, image)) return false;
        checkOut(job, 1);

        const YAML::Node cache = definition["cache"];
        const std::filesystem::path cached = machine.path() / "caches" / (cache ? expand(cache["key"].Scalar()) : name);
        copyContents(cached, job.workspace());
        for (const YAML::Node& need : itemsOf(definition["needs"]))
            copyContents(outcome_.artifacts / nameOfNeed(need), job.workspace());

        // Docker's own image has no bash.
        using Words = std::vector<std::string>;
        const Words shell = image.starts_with("docker:") ? Words{"sh", "-e"} : Words{"bash", "-eo", "pipefail"};
        const bool passes =
            runScript(job, shell, linesOf(definition["before_script"]) + linesOf(definition["script"]), variables_);
        variables_["CI_JOB_STATUS"] = passes ? "success" : "failed";
        runScript(job, shell, linesOf(definition["after_script"]), variables_);

        keep(job, cache, passes, cached);
        keep(job, definition["artifacts"], passes, outcome_.artifacts / name);
        return passes;
    }

    /// Stores the folders that a job's `cache` or `artifacts` names.
    void keep(const Job& job, const YAML::Node& what, bool jobPassed, const std::filesystem::path& store) const {
        if (!what || !(jobPassed || scalarOf(what["when"]) == "always")) return;
        for (const YAML::Node& path : what["paths"])
            copyContents(job.workspace() / expand(path.Scalar()), store / expand(path.Scalar()));
    }

    /// A GitLab runner mounts what its config.toml says, so this takes the volumes from the manual's example of one.
    static std::vector<std::string> documentedVolumes() {
        const std::string manual = textOf(sourceFolder() / "docs/ci.md");
        std::smatch line;
        if (!std::regex_search(manual, line, std::regex(R"(volumes = (\[.*\]))")))
            throw std::runtime_error("docs/ci.md has no volumes for config.toml");
        return YAML::Load(line[1]).as<std::vector<std::string>>();
    }

    YAML::Node templateOf(const YAML::Node& job) const {
        return job["extends"] ? pipeline_[job["extends"].Scalar()] : job;
    }

    static std::string nameOfNeed(const YAML::Node& need) { return scalarOf(need.IsMap() ? need["job"] : need); }

    static std::string linesOf(const YAML::Node& script) {
        std::string lines;
        for (const YAML::Node& line : itemsOf(script)) lines += line.as<std::string>() + '\n';
        return lines;
    }

    bool allows(const YAML::Node& rules) const {
        return !rules || std::ranges::any_of(itemsOf(rules), [&](const YAML::Node& rule) {
            return holds(rule["if"].Scalar(), std::bind_front(&Gitlab::expand, this));
        });
    }

    std::string expand(const std::string& text) const {
        return substitute(text, R"(\$(\w+))", [&](const std::string& name) {
            return variables_.contains(name) ? variables_.at(name) : "";
        });
    }

    Variables variables_;  ///< Those of the job that is running.
};

}  // namespace

std::unique_ptr<Service> playGitlab(const std::string& pipeline) {
    return std::make_unique<Gitlab>(pipeline);
}

}  // namespace skyproof::test
