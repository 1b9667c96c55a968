// Shares a picture's error out among the things that changed.
#pragma once

#include <optional>
#include <vector>

#include "compare/comparison.hpp"
#include "run/causes/candidates.hpp"

namespace skyproof::run {

struct Golden {
    Image image;
    std::optional<report::Record> record;
};

/// How the first cause is chosen. The rest are sorted by their share of the error.
enum class CauseOrder { LargestShare, WorstWindow, ChangedInput };

/// Every changed input whose pixels changed, and the unexplained rest. `comparison` compares the two pictures.
std::vector<report::Cause> findCauses(const Golden& golden, const CurrentPicture& now,
                                      const compare::Comparison& comparison, CauseOrder order);

}  // namespace skyproof::run
