#pragma once

#include <vector>

#include "run/causes/candidates.hpp"

namespace skyproof::run {

/// Which objects of one asset moved, turned, were scaled or edited, are gone or are new. They are matched by place
/// before id, because map editors renumber ids when they save.
std::vector<CandidateCause> comparePlacements(const report::RecordedAsset& before, const std::vector<ObjectId>& members,
                                              const report::Record& golden, const CurrentPicture& now);

}  // namespace skyproof::run
