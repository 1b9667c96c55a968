// Gives each pixel that changed to one of the things that changed.
#pragma once

#include <vector>

#include "run/causes/causes.hpp"

namespace skyproof::run {

struct AttributedError {
    report::Cause cause;
    double inWindow = 0;  ///< The cause's error within the `window` given to `attribute`.
};

/// Returns an entry for each candidate and layer that has pixels, and one with no share for each candidate whose pixels
/// another claimed. `rest` gets the pixels that no candidate can account for.
std::vector<AttributedError> attribute(const Golden& golden, const CurrentPicture& now, const compare::ErrorMap& errors,
                                       const compare::Region& window, std::vector<CandidateCause> candidates,
                                       CandidateCause rest);

}  // namespace skyproof::run
