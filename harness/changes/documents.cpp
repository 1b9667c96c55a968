#include "changes/documents.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "files/text.hpp"
#include "report/markdown.hpp"
#include "survey/audit_output.hpp"
#include "world/coordinates.hpp"

namespace skyproof::changes {
namespace {

using report::literal;

std::array<double, 3> inHundredths(const WorldPoint& point) {
    return {files::roundedTo(2, point.x), files::roundedTo(2, point.y), files::roundedTo(2, point.z)};
}

/// The teleport command of TrinityCore and AzerothCore. It lands a little above the change.
std::string teleportTo(const Change& change, const ChangeSet& set) {
    if (!change.position) return {};
    const std::optional<MapId> id = std::ranges::find(set.maps, change.map, &Map::folder)->id;
    return fmt::format(".go xyz {:.1f} {:.1f} {:.1f}{}", change.position->x, change.position->y, change.position->z + 2,
                       id ? fmt::format(" {}", std::uint32_t(*id)) : "");
}

std::string counted(std::size_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

/// Such as "130 doodads new, 10 tiles gone".
std::string countsOf(const ChangeSet& set) {
    std::map<std::pair<std::string_view, std::string_view>, std::size_t> counts;
    for (const Change& change : set.changes) {
        const std::string_view kind = kKindNames.at(std::size_t(change.kind));
        if (change.kind <= Kind::New) {
            ++counts[{change.isWholeTile() ? "tile" : change.layer == Layer::Buildings ? "building" : "doodad", kind}];
        } else if (change.kind >= Kind::Heights) {
            ++counts[{change.kind == Kind::Liquid ? "liquid area" : "ground area", "edited"}];
        } else {
            ++counts[{change.map.empty() ? "other file" : kind, "changed"}];
        }
    }
    std::vector<std::string> parts;
    parts.reserve(counts.size());
    for (const auto& [key, count] : counts)
        parts.push_back(fmt::format("{} {}", counted(count, key.first), key.second));
    return fmt::format("{}", fmt::join(parts, ", "));
}

std::string conclusionOf(const ChangeSet& set, bool withSuite) {
    const auto countOf = [&](const auto& test) { return std::size_t(std::ranges::count_if(set.changes, test)); };
    const std::size_t placed = countOf([](const Change& change) { return !change.sites.empty(); }),
                      shown = countOf([](const Change& change) { return !change.views.empty(); });
    std::string text = set.changes.empty()
                           ? "Nothing changed."
                           : fmt::format("{}: {}.", counted(set.changes.size(), "change"), countsOf(set));
    if (set.changes.empty() && !set.comparedFiles.empty())
        text += fmt::format(" {} only saved again.", counted(set.comparedFiles.size(), "file") +
                                                         (set.comparedFiles.size() == 1 ? " was" : " were"));
    if (shown > 0) text += fmt::format(" Views show {} of the {} that have a place.", shown, placed);
    if (withSuite && placed > 0)
        text +=
            fmt::format(" The suite does not see {} of them.",
                        countOf([](const Change& change) { return !change.sites.empty() && change.seenBy.empty(); }));
    if (!set.problems.empty()) text += fmt::format(" The change brings {}.", counted(set.problems.size(), "problem"));
    return text;
}

/// A row for each tile, the busiest first.
std::vector<std::string> placeRows(const ChangeSet& set) {
    std::map<std::pair<std::string, TileKey>, std::vector<std::size_t>> byTile;
    for (std::size_t i = 0; i < set.changes.size(); ++i) {
        if (const Change& change = set.changes[i]; change.position)
            byTile[{change.map, world::tileOf(*change.position)}].push_back(i);
    }
    std::vector<std::pair<std::pair<std::string, TileKey>, std::vector<std::size_t>>> places(byTile.begin(),
                                                                                             byTile.end());
    std::ranges::stable_sort(places, std::greater{}, [](const auto& place) { return place.second.size(); });
    std::vector<std::string> rows;
    rows.reserve(places.size());
    for (const auto& [place, indices] : places) {
        rows.push_back(fmt::format("| {} {},{} | {} | {} | {} |", literal(place.first), place.second.x, place.second.y,
                                   indices.size(), literal(digestOf(set.changes, indices)),
                                   literal(teleportTo(set.changes[indices.front()], set))));
    }
    return rows;
}

std::string folded(std::string_view title, std::string_view head, const std::vector<std::string>& rows,
                   std::size_t mostRows) {
    return rows.empty() ? ""
                        : fmt::format("\n<details><summary>{}: {}</summary>\n\n{}\n</details>\n", title, rows.size(),
                                      report::table(head, rows, mostRows));
}

}  // namespace

std::string digestOf(std::span<const Change> changes, std::span<const std::size_t> indices) {
    constexpr std::size_t kMostNamed = 3;
    std::map<std::string, std::size_t> counts;
    for (const std::size_t index : indices) ++counts[changes[index].sentence];
    std::vector<std::pair<std::string, std::size_t>> sentences(counts.begin(), counts.end());
    std::ranges::stable_sort(sentences, std::greater{}, [](const auto& entry) { return entry.second; });

    std::vector<std::string> parts;
    std::size_t left = indices.size();
    for (const auto& [sentence, count] : std::span(sentences).first(std::min(sentences.size(), kMostNamed))) {
        parts.push_back(count == 1 ? sentence : fmt::format("{} ({} times)", sentence, count));
        left -= count;
    }
    if (left > 0) parts.push_back(fmt::format("and {} more", left));
    return fmt::format("{}", fmt::join(parts, "; "));
}

serial::Json jsonOf(const ChangeSet& set, bool withSuite) {
    serial::Json document{{"version", 1},
                          {"summary", conclusionOf(set, withSuite)},
                          {"changes", serial::Json::array()},
                          {"problems", serial::Json::array()},
                          {"comparedFiles", set.comparedFiles}};
    for (const Change& change : set.changes) {
        serial::Json json{{"map", change.map.empty() ? serial::Json() : serial::Json(change.map)},
                          {"layer", change.layer ? serial::write(*change.layer) : serial::Json()},
                          {"change", kKindNames.at(std::size_t(change.kind))},
                          {"asset", change.asset},
                          {"position", change.position ? serial::Json(inHundredths(*change.position)) : serial::Json()},
                          {"sentence", change.sentence},
                          {"views", change.views},
                          {"seenBy", change.seenBy}};
        if (change.position) json["teleport"] = teleportTo(change, set);
        if (change.views.empty()) json["why"] = change.why.empty() ? "--list draws nothing" : change.why;
        document["changes"].push_back(std::move(json));
    }
    for (const survey::Finding& finding : set.problems)
        document["problems"].push_back(survey::findingJson(finding, /*known=*/false));
    if (withSuite) document["withSuite"] = true;
    return document;
}

std::string markdownOf(const ChangeSet& set, bool withSuite) {
    std::vector<std::string> placed, unplaced, problems;
    for (const Change& change : set.changes) {
        if (!change.position) {
            unplaced.push_back("- " + literal(change.sentence));
            continue;
        }
        const std::string seen = !withSuite              ? ""
                                 : change.seenBy.empty() ? " not seen |"
                                                         : fmt::format(" {} |", literal(change.seenBy.front()));
        placed.push_back(fmt::format("| {} | {} | {} |{}", literal(change.sentence), literal(teleportTo(change, set)),
                                     change.views.empty() ? "none" : literal(change.views.front()), seen));
    }
    problems.reserve(set.problems.size());
    for (const auto& [problem, usedBy] : set.problems)
        problems.push_back(fmt::format("| {} | {} | {} |", nameOf(problem.kind), literal(problem.file),
                                       literal(usedBy.empty() ? problem.message : usedBy.front().file)));

    std::string text = fmt::format("### skyproof: {}\n\n{}\n",
                                   set.changes.empty() ? "nothing changed" : counted(set.changes.size(), "change"),
                                   conclusionOf(set, withSuite));
    if (!placed.empty())
        text += report::table("\n| Tile | Changes | What changed | Teleport |\n|---|--:|---|---|\n", placeRows(set));
    if (!problems.empty())
        text += report::table("\n| New problem | File | Used by, or what was found |\n|---|---|---|\n", problems, 15);
    text += folded("Every change",
                   withSuite ? "| Change | Teleport | View | Suite |\n|---|---|---|---|\n"
                             : "| Change | Teleport | View |\n|---|---|---|\n",
                   placed, 50);
    text += folded("Changes with no place", "", unplaced, 20);
    return placed.empty() ? text : text + "\nOpen report.html in the run folder to see each change before and after.\n";
}

std::string textOf(const ChangeSet& set, bool withSuite) {
    std::string text;
    for (const Change& change : set.changes) {
        text += fmt::format("{:<9}{}", kKindNames.at(std::size_t(change.kind)), change.sentence);
        if (change.position)
            text += fmt::format(", on {} at {:.1f}", change.map, fmt::join(inHundredths(*change.position), ","));
        if (!change.views.empty()) text += ": " + change.views.front();
        if (change.position && !change.why.empty()) text += ": " + change.why;
        text += withSuite && change.position && change.seenBy.empty() ? " (the suite does not see it)\n" : "\n";
    }
    return text + survey::auditText({set.problems}, survey::KnownProblems()) + conclusionOf(set, withSuite) + '\n';
}

}  // namespace skyproof::changes
