#pragma once

#include <skyproof/capture.hpp>

namespace skyproof::gl {

/// The hash of a small fixed picture that exercises what drivers do differently: edges, interpolation, filtering,
/// blending and approximate functions. It has its own shaders, so edits to shaders/ do not change it.
Fingerprint hashOfTestCard();

}  // namespace skyproof::gl
