// The order in which an untimed run draws its checkpoints.
#pragma once

#include "run/choice.hpp"

namespace skyproof::run {

/// The checkpoints, map by map along a Hilbert curve, so that each finds most of its tiles loaded by those
/// before it. Looks with the client's world come last on each map. Ties keep their order.
Checkpoints itineraryOf(Checkpoints checkpoints);

}  // namespace skyproof::run
