// What the documents all say of a report.
#pragma once

#include <string>
#include <vector>

#include <skyproof/problem.hpp>

#include "report/report.hpp"

namespace skyproof::report {

/// The manifest's name, without its folder or extension.
std::string suiteNameOf(const Report& report);

std::size_t countOf(const Report& report, Status status);

/// Errors, failures, new ones, passes that changed and then the rest, each in the manifest's order.
std::vector<const Checkpoint*> failuresFirst(const Report& report);

/// Fills in the checkpoint's lists of missing, damaged, repaired and shadowed files.
void listProblems(const std::vector<Problem>& problems, Checkpoint& checkpoint);
/// What those lists hold, but for the missing files. A report's are sorted, and each is there once.
std::vector<Problem> flawsOf(const Checkpoint& checkpoint);
std::vector<Problem> flawsOf(const Report& report);
/// Such as "repaired: Oak.m2: at byte 8: ...".
std::string lineOf(const Problem& flaw);

/// Whether its picture failed, or is new.
bool awaitsApproval(const Checkpoint& checkpoint);

/// Whether its picture has changed, and is within its limits all the same.
bool passesChanged(const Checkpoint& checkpoint);
/// Whether it names an input that changed.
bool isExplained(const Cause& cause);

/// Such as " 88% doodads: Oak.m2 #4411 moved 3.2 yards". A change that touches several layers has one line.
std::vector<std::string> causeLinesOf(const Checkpoint& checkpoint);
/// Each of the checkpoints' notices once, with whom it is about.
std::vector<std::string> noticesOf(const Report& report);
/// What `approve` needs after the run folder for it to write to the goldens that were compared. It may be empty.
std::string approveFlagsOf(const Report& report);

/// The one line that best explains why a checkpoint did not pass, or how it changed. Empty if neither is so.
std::string headlineOf(const Checkpoint& checkpoint);

}  // namespace skyproof::report
