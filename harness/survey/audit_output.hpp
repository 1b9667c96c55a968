// What `skyproof check` prints.
#pragma once

#include "survey/known_problems.hpp"

namespace skyproof::survey {

/// The files that are missing or damaged, and not known to be.
std::size_t countNewFailures(const Audit& audit, const KnownProblems& known);

/// The problems that are not known, the gravest last, where a terminal leaves them in sight.
std::string auditText(const Audit& audit, const KnownProblems& known);
/// One line of counts, with no line break.
std::string auditSummary(const Audit& audit, const KnownProblems& known, const std::vector<Map>& maps);

std::string auditJson(const Audit& audit, const KnownProblems& known, const std::vector<Map>& maps, bool withFiles);

}  // namespace skyproof::survey
