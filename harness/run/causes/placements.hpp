#pragma once

#include <vector>

#include "run/causes/suspects.hpp"

namespace skyproof::run {

/// Which objects of one asset moved, turned, were scaled, are gone or are new. They are matched by place before id,
/// because map editors renumber ids when they save.
std::vector<Suspect> comparePlacements(const report::RecordedAsset& before, int listedFromPixels,
                                       const std::vector<ObjectId>& members, const Inventory& inventory);

}  // namespace skyproof::run
