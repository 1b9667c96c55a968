#include "report/digest.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "assets/loader.hpp"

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
    for (const Status status : {Status::Error, Status::Fail, Status::New, Status::Pass}) {
        for (const Checkpoint& checkpoint : report.checkpoints) {
            if (checkpoint.status == status) ordered.push_back(&checkpoint);
        }
    }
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

bool awaitsApproval(const Checkpoint& checkpoint) {
    const bool pictureFailed = checkpoint.status == Status::Fail && checkpoint.diff && !checkpoint.diff->pass;
    return pictureFailed || checkpoint.status == Status::New;
}

std::string headlineOf(const Checkpoint& checkpoint) {
    if (checkpoint.status == Status::Pass) return {};
    if (awaitsApproval(checkpoint) && !checkpoint.causes.empty()) return checkpoint.causes.front().sentence;
    if (!checkpoint.messages.empty()) return checkpoint.messages.front();
    return checkpoint.status == Status::New ? "there is no golden yet" : "it did not pass";
}

}  // namespace skyproof::report
