// Gives each pixel that changed to one of the things that changed.
#pragma once

#include <vector>

#include "run/causes/causes.hpp"

namespace skyproof::run {

struct Finding {
    report::Cause cause;
    double inWindow = 0;  ///< Its error within the window that was asked about.
};

/// One for each suspect and layer that has pixels, and one with no share for each suspect whose pixels another won.
/// `rest` gets the pixels that no suspect can account for.
std::vector<Finding> attribute(const Golden& golden, const Present& now, const compare::ErrorMap& errors,
                               const compare::Region& window, std::vector<Suspect> suspects, Suspect rest);

}  // namespace skyproof::run
