// The file that `check --known` reads: names and globs of the files whose problems are accepted, one to a line.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "assets/name.hpp"
#include "survey/audit.hpp"

namespace skyproof::survey {

/// Whether a problem fails a check, unless it is known.
constexpr bool isFailure(Problem::Kind kind) {
    return kind == Problem::Kind::Missing || kind == Problem::Kind::Damaged;
}

class KnownProblems {
public:
    /// Empty lines, and lines that start with "#", are ignored.
    explicit KnownProblems(std::string_view text = {});

    /// Letter case and the direction of slashes do not matter, and a model may be named with .mdx, as tiles name it.
    bool covers(const std::string& file) const;

private:
    std::set<assets::AssetName> names_;
    std::vector<std::string> globs_;
};

/// The text of a file that covers every failure of this audit.
std::string knownProblemsText(const Audit& audit);

}  // namespace skyproof::survey
