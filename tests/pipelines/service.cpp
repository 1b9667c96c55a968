#include "service.hpp"

#include <cstdlib>
#include <regex>
#include <stdexcept>

#include "support/process.hpp"

namespace skyproof::test {

namespace fs = std::filesystem;

Repository::Repository() {
    git({"init", "--initial-branch", "main"});
}

std::string Repository::git(std::vector<std::string> arguments) const {
    arguments.insert(arguments.begin(),
                     {"git", "-C", path(), "-c", "user.name=test", "-c", "user.email=test@localhost"});
    const Finished finished = runProgram(arguments, {"GIT_CONFIG_GLOBAL=/dev/null"});
    if (finished.exitCode != 0) throw std::runtime_error(finished.out + finished.err);
    return finished.out.substr(0, finished.out.rfind('\n'));
}

void Repository::commit() const {
    git({"add", "--all"});
    git({"commit", "--allow-empty", "--message", "Edit"});
}

Service::Service(const std::string& pipeline) : pipeline_(YAML::LoadFile(sourceFolder() / "ci" / pipeline)) {}

Outcome Service::run(const Trigger& trigger) {
    outcome_ = {.artifacts = machine.path() / "artifacts" / std::to_string(++runId_)};
    fs::create_directories(outcome_.artifacts);
    runJobs(trigger);
    return outcome_;
}

bool Service::start(const Job& job, const std::string& image) {
    for (const char* folder : {"workspace", "bin", "tmp"}) fs::create_directory(job.folder.path() / folder);
    if (image.starts_with("debian:") || image.starts_with("docker:") || image.empty()) return true;

    const fs::path pushed = machine.path() / "images" / image;
    if (!fs::exists(pushed) || textOf(pushed) != repository.git({"rev-parse", "HEAD"}) + '\n') {
        outcome_.log += image + " was not pushed from this commit\n";
        return false;
    }
    fs::copy(sourceFolder() / "tests/pipelines/skyproof", job.folder.path() / "bin");
    return true;
}

void Service::checkOut(const Job& job, int depth) const {
    repository.git(
        {"clone", "--depth", std::to_string(depth), "file://" + repository.path().string(), job.workspace()});
}

bool Service::runScript(const Job& job, std::vector<std::string> shell, const std::string& script,
                        Variables variables) {
    // There is no container, so a variable that points into a volume is pointed at the volume's source.
    for (const std::string& volume : job.volumes) {
        const std::size_t colon = volume.find(':');
        const std::string source = machine.path().string() + volume.substr(0, colon),
                          target = volume.substr(colon + 1, volume.find(':', colon + 1) - colon - 1);
        fs::create_directories(source);
        for (auto& [name, value] : variables) {
            if (value == target || value.starts_with(target + '/')) value.replace(0, target.size(), source);
        }
    }
    const std::string folder = job.folder.path(), standIns = sourceFolder() / "tests/pipelines/stand_ins";
    variables.insert({{"PATH", folder + "/bin:" + standIns + ':' + std::getenv("PATH")},
                      {"TMPDIR", folder + "/tmp"},
                      {"GIT_CONFIG_GLOBAL", folder + "/gitconfig"},
                      {"JOB_FOLDER", folder},
                      {"SERVICE_FOLDER", machine.path()},
                      {"SERVICE_TOKEN", kToken},
                      {"BUILT_SKYPROOF", SKYPROOF_PROGRAM}});
    std::vector<std::string> environment;
    environment.reserve(variables.size());
    for (const auto& [name, value] : variables) environment.emplace_back(name + '=').append(value);

    shell.insert(shell.end(), {"-c", script});
    const Finished finished = Process(shell, environment, job.workspace()).finish();
    outcome_.log += finished.out + finished.err;
    return finished.exitCode == 0;
}

void Service::define(Variables& variables, const YAML::Node& mapping,
                     const std::function<std::string(const std::string&)>& expand) const {
    for (const auto& entry : mapping) {
        const std::string name = entry.first.Scalar();
        variables[name] = yours.contains(name) ? yours.at(name) : expand(entry.second.Scalar());
    }
}

std::string scalarOf(const YAML::Node& node) {
    return node.as<std::string>("");
}

std::vector<YAML::Node> itemsOf(const YAML::Node& node) {
    if (!node) return {};
    return node.IsSequence() ? node.as<std::vector<YAML::Node>>() : std::vector<YAML::Node>{node};
}

std::string substitute(const std::string& text, const char* pattern,
                       const std::function<std::string(const std::string&)>& valueOf) {
    std::smatch match;
    if (!std::regex_search(text, match, std::regex(pattern))) return text;
    return match.prefix().str() + valueOf(match[1]) + substitute(match.suffix(), pattern, valueOf);
}

bool holds(const std::string& condition, const std::function<std::string(const std::string&)>& valueOf) {
    std::smatch match;
    if (std::regex_match(condition, match, std::regex("(.+?) && (.+)")))
        return holds(match[1], valueOf) && holds(match[2], valueOf);
    if (std::regex_match(condition, match, std::regex("(.+) !~ /(.+)/")))
        return valueOf(match[1]).find(match[2]) == std::string::npos;
    if (std::regex_match(condition, match, std::regex(R"((.+) ([=!])= (?:['"](.*)['"]|(.+)))")))
        return (valueOf(match[1]) == (match[3].matched ? match[3] : valueOf(match[4]))) == (match[2] == "=");
    return condition.starts_with('!') ? valueOf(condition.substr(1)).empty() : !valueOf(condition).empty();
}

void copyContents(const fs::path& from, const fs::path& to) {
    if (!fs::exists(from)) return;
    fs::create_directories(to);
    fs::copy(from, to, fs::copy_options::recursive | fs::copy_options::overwrite_existing);
}

}  // namespace skyproof::test
