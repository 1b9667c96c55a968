// Makes the record that is kept beside a picture.
#pragma once

#include "report/record.hpp"
#include "run/causes/inventory.hpp"
#include "run/view.hpp"

namespace skyproof::run {

/// To the precision that a record keeps.
Placement rounded(const Placement& placement);
/// Adds an object to a tally, or with a `sign` of -1 takes it out.
void tally(report::Unlisted& unlisted, const Placement& placement, int sign = 1);

/// All of a record but its picture's hash and its device.
report::Record recordOf(const Inventory& inventory, const View& view);
report::View summaryOf(const View& view);

}  // namespace skyproof::run
