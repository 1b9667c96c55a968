// Shares a picture's error out among the things that changed.
#pragma once

#include <optional>
#include <vector>

#include "compare/flip.hpp"
#include "report/record.hpp"
#include "run/causes/inventory.hpp"

namespace skyproof::run {

struct Golden {
    Image image;
    std::optional<report::Record> record;
};

/// `now` is the inventory's record, and `errors` compares the two pictures. The largest share comes first.
std::vector<report::Cause> findCauses(const Golden& golden, const report::Record& now, const Inventory& inventory,
                                      const compare::ErrorMap& errors);

}  // namespace skyproof::run
