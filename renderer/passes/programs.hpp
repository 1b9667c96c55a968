#pragma once

#include <vector>

#include <skyproof/capture.hpp>

#include "gl/shader_library.hpp"

namespace skyproof::passes {

/// Every file that the passes compile, sorted, with the programs that it is part of.
std::vector<ShaderFile> describeShaders(const gl::ShaderLibrary& shaders);

}  // namespace skyproof::passes
