#include "run/problems.hpp"

#include <algorithm>
#include <map>

#include "assets/loader.hpp"
#include "run/console.hpp"

namespace skyproof::run {
namespace {

/// A problem's message without its numbers, for grouping: a converter repeats one mistake in hundreds of files.
std::string gistOf(const Problem& problem) {
    if (problem.kind == Problem::Kind::Shadowed) return {};
    std::string gist = problem.message.substr(0, problem.message.find(" ("));
    std::erase_if(gist, [](char c) { return c >= '0' && c <= '9'; });
    return gist;
}

}  // namespace

void tellProblems(std::vector<Problem> problems) {
    constexpr std::size_t kMostToldAlike = 3;
    assets::sortProblems(problems);
    std::map<std::pair<Problem::Kind, std::string>, std::vector<const Problem*>> groups;
    for (const Problem& problem : problems) groups[{problem.kind, gistOf(problem)}].push_back(&problem);

    for (const auto& [identity, alike] : groups) {
        const Problem::Kind kind = identity.first;
        if (kind == Problem::Kind::Missing) {
            for (const Problem* problem : alike) note("missing: " + problem->file);
            continue;
        }
        const std::string_view label = kind == Problem::Kind::Shadowed ? "warning" : nameOf(kind);
        const std::size_t told = std::min(alike.size(), kMostToldAlike);
        for (std::size_t i = 0; i < told; ++i)
            note(fmt::format("{}: {}: {}", label, alike[i]->file, alike[i]->message));
        if (told < alike.size())
            note(fmt::format("{}: likewise {} more files, which `skyproof check` lists", label, alike.size() - told));
    }
}

}  // namespace skyproof::run
