// Decides whether a picture matches its golden, and if not, why.
#pragma once

#include "compare/comparison.hpp"
#include "run/causes/causes.hpp"

namespace skyproof::run {

/// Compares a picture with its golden by the rule that the checkpoint's tolerance and the golden's record call for.
/// `now` is null for another renderer's picture. It fills in the result's diff and causes, adds to its messages, and
/// gives the comparison.
compare::Comparison applyGate(const Golden& golden, const Image& picture, const CurrentPicture* now,
                              const compare::Selection& selection, report::Checkpoint& result);

}  // namespace skyproof::run
