// What the documents all say of a report.
#pragma once

#include <string>
#include <vector>

#include "report/report.hpp"

namespace skyproof::report {

/// The manifest's name, without its folder or extension.
std::string suiteNameOf(const Report& report);

std::size_t countOf(const Report& report, Status status);

/// Errors, failures, new ones and then the rest, each in the manifest's order.
std::vector<const Checkpoint*> failuresFirst(const Report& report);

/// Whether its picture failed, or is new.
bool awaitsApproval(const Checkpoint& checkpoint);

/// The one line that best explains why a checkpoint did not pass. Empty for one that did.
std::string headlineOf(const Checkpoint& checkpoint);

}  // namespace skyproof::report
