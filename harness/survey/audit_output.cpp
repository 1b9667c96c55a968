#include "survey/audit_output.hpp"

#include <algorithm>
#include <span>

#include <fmt/ranges.h>

#include "files/text.hpp"
#include "serial/write.hpp"

namespace skyproof::survey {
namespace {

using Kind = Problem::Kind;
using serial::Json;

std::span<const Use> firstUses(const Finding& finding, std::size_t most) {
    return std::span(finding.usedBy).first(std::min(finding.usedBy.size(), most));
}

std::array<double, 3> inTenths(const WorldPoint& point) {
    return {files::roundedTo(1, point.x), files::roundedTo(1, point.y), files::roundedTo(1, point.z)};
}

std::string findingText(const Finding& finding) {
    constexpr std::size_t kMostUsesShown = 2;
    const Problem& problem = finding.problem;
    std::string text = fmt::format("{:<10}{}\n", nameOf(problem.kind), problem.file);
    const auto addDetail = [&](std::string_view detail) { text += fmt::format("{:10}{}\n", "", detail); };

    if (problem.kind != Kind::Missing) addDetail(problem.message);
    for (const auto& [file, position] : firstUses(finding, kMostUsesShown)) {
        addDetail("used by " + file + (position ? fmt::format(" at {}", fmt::join(inTenths(*position), ",")) : ""));
    }
    if (finding.usedBy.size() > kMostUsesShown)
        addDetail(fmt::format("and in {} more places", finding.usedBy.size() - kMostUsesShown));
    return text;
}

std::size_t countFiles(const Audit& audit, const auto& counts) {
    std::set<assets::AssetName> files;
    for (const Finding& finding : audit.findings) {
        if (counts(finding.problem)) files.emplace(finding.problem.file);
    }
    return files.size();
}

std::vector<std::string> foldersOf(const std::vector<Map>& maps) {
    std::vector<std::string> folders(maps.size());
    std::ranges::transform(maps, folders.begin(), &Map::folder);
    return folders;
}

}  // namespace

Json findingJson(const Finding& finding, bool known) {
    constexpr std::size_t kMostUsesListed = 10;
    Json usedBy = Json::array();
    for (const auto& [file, position] : firstUses(finding, kMostUsesListed)) {
        usedBy.push_back({{"file", file}});
        if (position) usedBy.back()["position"] = inTenths(*position);
    }
    const Problem& problem = finding.problem;
    return {{"kind", nameOf(problem.kind)},      {"file", problem.file}, {"message", problem.message}, {"known", known},
            {"useCount", finding.usedBy.size()}, {"usedBy", usedBy}};
}

std::size_t countNewFailures(const Audit& audit, const KnownProblems& known) {
    return countFiles(audit,
                      [&](const Problem& problem) { return isFailure(problem.kind) && !known.covers(problem.file); });
}

std::string auditText(const Audit& audit, const KnownProblems& known) {
    std::string text;
    for (const Kind kind : {Kind::Repaired, Kind::Shadowed, Kind::Missing, Kind::Damaged}) {
        for (const Finding& finding : audit.findings) {
            if (finding.problem.kind == kind && !(isFailure(kind) && known.covers(finding.problem.file)))
                text += findingText(finding);
        }
    }
    return text;
}

std::string auditSummary(const Audit& audit, const KnownProblems& known, const std::vector<Map>& maps) {
    const auto count = [&](Kind kind) {
        return countFiles(audit, [&](const Problem& problem) { return problem.kind == kind; });
    };
    const std::size_t fresh = countNewFailures(audit, known),
                      accepted = count(Kind::Missing) + count(Kind::Damaged) - fresh;
    return fmt::format("{}: {} files of {}: {} missing, {} damaged{}, {} repaired{}", fresh == 0 ? "pass" : "fail",
                       audit.files.size(), fmt::join(foldersOf(maps), ", "), count(Kind::Missing), count(Kind::Damaged),
                       accepted > 0 ? fmt::format(" ({} of these known)", accepted) : "", count(Kind::Repaired),
                       count(Kind::Shadowed) > 0 ? fmt::format(", {} shadowed", count(Kind::Shadowed)) : "");
}

std::string auditJson(const Audit& audit, const KnownProblems& known, const std::vector<Map>& maps, bool withFiles) {
    Json document{{"version", 1}, {"maps", foldersOf(maps)}, {"problems", Json::array()}, {"warnings", Json::array()}};
    for (const Finding& finding : audit.findings) {
        document[finding.problem.kind == Kind::Shadowed ? "warnings" : "problems"].push_back(
            findingJson(finding, known.covers(finding.problem.file)));
    }
    if (withFiles) document["files"] = audit.files;
    return serial::layOut(document);
}

}  // namespace skyproof::survey
