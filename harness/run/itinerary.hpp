// The order in which an untimed run draws its checkpoints.
#pragma once

#include <vector>

#include "run/choice.hpp"

namespace skyproof::run {

/// The checkpoints' indices, map by map along a Hilbert curve, so that each finds most of its tiles loaded by those
/// before it. Looks with the client's world come last on each map. Ties keep their order.
std::vector<std::size_t> itineraryOf(const Checkpoints& checkpoints);

}  // namespace skyproof::run
