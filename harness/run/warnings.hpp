#pragma once

#include "run/view.hpp"

namespace skyproof::run {

/// Such as "18:30".
std::string clockText(Hour hour);

/// What is likely to be a mistake or a surprise, such as a camera under the ground. Needs no GL.
std::vector<std::string> warningsAbout(const World& world, const RenderInputs& view);

}  // namespace skyproof::run
