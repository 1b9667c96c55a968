#pragma once

#include "frame/frame_inputs.hpp"
#include "gl/commands.hpp"
#include "gl/pools.hpp"
#include "gl/target.hpp"

namespace skyproof::passes {

/// What every render pass draws with. The target and the shared uniform blocks are already bound.
///
/// A pass is constructed from a gl::ShaderLibrary. Its `warmUp` draws once with each of its programs and states,
/// because drivers generate machine code at the first draw.
struct PassContext {
    gl::Commands& commands;
    const gl::Target& target;
    const gl::GpuPools& pools;
    const frame::FrameInputs& inputs;
    const frame::View& view;
};

}  // namespace skyproof::passes
