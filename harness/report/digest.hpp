// Facts and wording derived from a report, shared by all of its output formats.
#pragma once

#include <string>
#include <vector>

#include <skyproof/problem.hpp>

#include "report/report.hpp"

namespace skyproof::report {

/// The manifest's name, without its folder or extension.
std::string suiteNameOf(const Report& report);

std::size_t countOf(const Report& report, Status status);

/// The checkpoints in display order: errors, failures, new, changed passes, the rest. Ties keep manifest order.
std::vector<const Checkpoint*> failuresFirst(const Report& report);

/// Fills in the checkpoint's lists of missing, damaged, repaired and shadowed files.
void listProblems(const std::vector<Problem>& problems, Checkpoint& checkpoint);
/// The damaged, repaired and shadowed files, as problems. A report's list is sorted and has no duplicates.
std::vector<Problem> flawsOf(const Checkpoint& checkpoint);
std::vector<Problem> flawsOf(const Report& report);
/// One line for a flaw, such as "repaired: Oak.m2: at byte 8: ...".
std::string lineOf(const Problem& flaw);

/// Whether the checkpoint's picture, or that of any of its keyframes, failed or is new.
bool awaitsApproval(const Checkpoint& checkpoint);
/// The same for the checkpoint's own picture alone, whatever its keyframes show.
bool pictureAwaitsApproval(const Checkpoint& checkpoint);

/// Whether the checkpoint's picture changed but is still within its limits.
bool passesChanged(const Checkpoint& checkpoint);
/// Whether the cause names an input that changed.
bool isExplained(const Cause& cause);

/// Lines such as " 88% doodads: Oak.m2 #4411 moved 3.2 yards". A change that touches several layers has one line.
std::vector<std::string> causeLinesOf(const Checkpoint& checkpoint);
/// One line for each distinct notice, naming the first checkpoint that has it and counting the others.
std::vector<std::string> noticesOf(const Report& report);
/// The flags that make `approve` write to the goldens that this run compared with. May be empty.
std::string approveFlagsOf(const Report& report);

/// The one line that best explains why a checkpoint did not pass, or how it changed. Empty if neither is so.
std::string headlineOf(const Checkpoint& checkpoint);

}  // namespace skyproof::report
