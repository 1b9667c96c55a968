#pragma once

#include <skyproof/capture.hpp>

namespace skyproof::gl {

/// The hash of a small fixed picture that leans on all that drivers do differently: edges, interpolation, filtering,
/// blending and the approximate functions. Its shaders are its own, so an edit of shaders/ leaves it alone.
Fingerprint hashOfTestCard();

}  // namespace skyproof::gl
