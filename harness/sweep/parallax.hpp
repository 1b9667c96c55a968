// Tells whether what is left between a sweep's best pose and its reference is the work of a wrong eye.
#pragma once

#include <optional>

#include <skyproof/capture.hpp>

#include "compare/reference.hpp"

namespace skyproof::sweep {

/// Roughly how far the eye is from the reference's, if moving it explains clearly more than any pose can. `drawn` is
/// the camera's picture, with depth.
std::optional<Yards> parallaxOf(const compare::ReferenceScorer& scorer, const Camera& camera, const Capture& drawn);

}  // namespace skyproof::sweep
