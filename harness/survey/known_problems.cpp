#include "survey/known_problems.hpp"

#include <algorithm>

#include "files/text.hpp"
#include "formats/text.hpp"
#include "world/model.hpp"

namespace skyproof::survey {
namespace {

constexpr std::string_view kBlanks = " \t";

/// A line that reads back as this name. "?" stands for each byte that a line could not hold.
std::string lineFor(std::string name) {
    const bool isText = formats::printable(name) == name;
    std::ranges::replace_if(name, [&](unsigned char c) { return c < ' ' || c == '*' || (!isText && c >= 0x7F); }, '?');
    if (name.starts_with('#') || name.starts_with(' ')) name.front() = '?';
    if (name.ends_with(' ')) name.back() = '?';
    return name;
}

}  // namespace

KnownProblems::KnownProblems(std::string_view text) {
    while (!text.empty()) {
        std::string_view line = text.substr(0, text.find_first_of("\r\n"));
        text.remove_prefix(std::min(line.size() + 1, text.size()));
        line.remove_prefix(std::min(line.find_first_not_of(kBlanks), line.size()));
        line = line.substr(0, line.find_last_not_of(kBlanks) + 1);
        if (line.empty() || line.starts_with('#')) continue;

        const assets::AssetName name = world::modelName(line);
        if (line.find_first_of("*?") == std::string_view::npos) {
            names_.insert(name);
        } else {
            globs_.push_back(name.spelling());
        }
    }
}

bool KnownProblems::covers(const std::string& file) const {
    return names_.contains(assets::AssetName(file)) ||
           std::ranges::any_of(globs_, [&](const std::string& glob) { return files::matchesGlob(glob, file); });
}

std::string knownProblemsText(const Audit& audit) {
    std::set<assets::AssetName> lines;
    for (const Finding& finding : audit.findings) {
        if (isFailure(finding.problem.kind)) lines.emplace(lineFor(finding.problem.file));
    }
    std::string text =
        "# Files that `skyproof check --known` lets be missing or damaged: a name, or a glob with * and ?, to a "
        "line.\n";
    for (const assets::AssetName& line : lines) text += line.spelling() + '\n';
    return text;
}

}  // namespace skyproof::survey
