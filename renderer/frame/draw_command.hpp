#pragma once

#include <cstdint>

namespace skyproof::frame {

/// One draw of a multi-draw, laid out as OpenGL reads it.
struct DrawCommand {
    std::uint32_t indexCount = 0;
    std::uint32_t instanceCount = 1;
    std::uint32_t firstIndex = 0;
    std::uint32_t baseVertex = 0;
    std::uint32_t baseInstance = 0;
};

}  // namespace skyproof::frame
