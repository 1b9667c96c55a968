#pragma once

#include "run/view.hpp"

namespace skyproof::run {

/// Formats an hour as a clock time, such as "18:30".
std::string clockText(Hour hour);

/// Warnings about likely mistakes in a view, such as a camera under the ground. Needs no GL.
std::vector<std::string> warningsAbout(const World& world, const RenderInputs& view);

}  // namespace skyproof::run
