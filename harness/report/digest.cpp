#include "report/digest.hpp"

#include <algorithm>
#include <map>

#include <fmt/core.h>
#include <fmt/ranges.h>

#include "assets/loader.hpp"
#include "files/text.hpp"

namespace skyproof::report {

namespace {

constexpr std::array kFlawLists{std::pair{Problem::Kind::Damaged, &Checkpoint::damagedAssets},
                                std::pair{Problem::Kind::Repaired, &Checkpoint::repairs},
                                std::pair{Problem::Kind::Shadowed, &Checkpoint::shadowedAssets}};

}  // namespace

std::string suiteNameOf(const Report& report) {
    return std::filesystem::path(report.manifest).stem().string();
}

std::size_t countOf(const Report& report, Status status) {
    return std::size_t(std::ranges::count(report.checkpoints, status, &Checkpoint::status));
}

std::vector<const Checkpoint*> failuresFirst(const Report& report) {
    std::vector<const Checkpoint*> ordered;
    constexpr std::array kByGravity{Status::Error, Status::Fail, Status::New, Status::Pass};
    ordered.reserve(report.checkpoints.size());
    for (const Checkpoint& checkpoint : report.checkpoints) ordered.push_back(&checkpoint);
    std::ranges::stable_sort(ordered, {}, [&](const Checkpoint* each) {
        return std::pair(std::ranges::find(kByGravity, each->status), each->status == Status::Pass && !each->changed);
    });
    return ordered;
}

void listProblems(const std::vector<Problem>& problems, Checkpoint& checkpoint) {
    checkpoint.missingAssets = assets::filesWith(Problem::Kind::Missing, problems);
    for (const auto& [kind, list] : kFlawLists) {
        for (const Problem& problem : problems) {
            if (problem.kind == kind) (checkpoint.*list).push_back({problem.file, problem.message});
        }
    }
}

std::vector<Problem> flawsOf(const Checkpoint& checkpoint) {
    std::vector<Problem> flaws;
    for (const auto& [kind, list] : kFlawLists) {
        for (const FileNote& note : checkpoint.*list) flaws.push_back({kind, note.file, note.message});
    }
    return flaws;
}

std::vector<Problem> flawsOf(const Report& report) {
    std::vector<Problem> flaws;
    for (const Checkpoint& checkpoint : report.checkpoints)
        std::ranges::move(flawsOf(checkpoint), std::back_inserter(flaws));
    assets::sortProblems(flaws);
    return flaws;
}

std::string lineOf(const Problem& flaw) {
    return fmt::format("{}: {}: {}", nameOf(flaw.kind), flaw.file, flaw.message);
}

bool pictureAwaitsApproval(const Checkpoint& checkpoint) {
    if (checkpoint.status == Status::Error || checkpoint.status == Status::Pass) return false;
    return !checkpoint.diff || !checkpoint.diff->pass;
}

bool awaitsApproval(const Checkpoint& checkpoint) {
    return pictureAwaitsApproval(checkpoint) ||
           (checkpoint.status != Status::Error && std::ranges::any_of(checkpoint.keyframes, pictureAwaitsApproval));
}

bool passesChanged(const Checkpoint& checkpoint) {
    return checkpoint.changed && checkpoint.diff && checkpoint.diff->pass;
}

bool isExplained(const Cause& cause) {
    return cause.change != Change::Unknown && (cause.change != Change::Renderer || !cause.asset.empty());
}

std::vector<std::string> causeLinesOf(const Checkpoint& checkpoint) {
    std::vector<std::string> lines;
    for (auto cause = checkpoint.causes.begin(); cause != checkpoint.causes.end();) {
        const std::string& sentence = cause->sentence;
        double share = 0;
        std::vector<std::string_view> layers;
        for (; cause != checkpoint.causes.end() && cause->sentence == sentence; ++cause) {
            share += cause->share;
            layers.push_back(nameOf(cause->layer));
        }
        const std::string where =
            layers.size() > 3 ? fmt::format("{} layers", layers.size()) : fmt::format("{}", fmt::join(layers, ", "));
        lines.push_back(fmt::format("{:3.0f}% {}: {}", 100 * share, where, sentence));
    }
    return lines;
}

std::vector<std::string> noticesOf(const Report& report) {
    std::map<std::string, std::vector<std::string_view>> namesByNotice;
    for (const Checkpoint& checkpoint : report.checkpoints) {
        for (const std::string& notice : checkpoint.notices) namesByNotice[notice].emplace_back(checkpoint.name);
    }
    std::vector<std::string> lines;
    for (const auto& [notice, names] : namesByNotice) {
        const std::string others = names.size() > 1 ? fmt::format(" and {} more", names.size() - 1) : "";
        lines.push_back(fmt::format("{}{}: {}", names.front(), others, notice));
    }
    return lines;
}

std::string approveFlagsOf(const Report& report) {
    return std::filesystem::path(report.goldenFolder).is_absolute()
               ? " --golden " + files::shellWord(report.goldenFolder)
               : "";
}

std::string headlineOf(const Checkpoint& checkpoint) {
    const bool isAboutPicture =
        pictureAwaitsApproval(checkpoint) || (checkpoint.status == Status::Pass && checkpoint.changed);
    // A missing file can be all that is wrong, amid another device's noise.
    const bool isNoise = checkpoint.diff && checkpoint.diff->rule == compare::Rule::Inputs && !checkpoint.changed;
    if (isAboutPicture && !isNoise && !checkpoint.causes.empty()) return checkpoint.causes.front().sentence;
    if (checkpoint.status == Status::Pass) return checkpoint.changed ? "its pixels differ" : "";
    if (!checkpoint.messages.empty()) return checkpoint.messages.front();
    return checkpoint.status == Status::New ? "there is no golden yet" : "it did not pass";
}

}  // namespace skyproof::report
