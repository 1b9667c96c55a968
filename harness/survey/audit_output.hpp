// What `skyproof check` prints.
#pragma once

#include "serial/write.hpp"
#include "survey/known_problems.hpp"

namespace skyproof::survey {

/// Counts the missing or damaged files that `known` does not cover.
std::size_t countNewFailures(const Audit& audit, const KnownProblems& known);

/// Lists the problems that `known` does not cover, the gravest last so that they stay on screen.
std::string auditText(const Audit& audit, const KnownProblems& known);
/// One line of counts, with no line break.
std::string auditSummary(const Audit& audit, const KnownProblems& known, const std::vector<Map>& maps);

/// One entry of "problems".
serial::Json findingJson(const Finding& finding, bool known);
std::string auditJson(const Audit& audit, const KnownProblems& known, const std::vector<Map>& maps, bool withFiles);

}  // namespace skyproof::survey
