#pragma once

#include "frame/frame_inputs.hpp"
#include "gl/commands.hpp"
#include "gl/pools.hpp"
#include "gl/target.hpp"
#include "gl/timer.hpp"

namespace skyproof::passes {

/// What every render pass draws with. The target and the shared uniform blocks are already bound.
///
/// A pass is constructed from a gl::ShaderLibrary. One that draws meshes has a `warmUp`, which draws once with each of
/// its programs and states, because drivers generate machine code at the first draw.
struct PassContext {
    gl::Commands& commands;
    gl::Target& target;
    const gl::GpuPools& pools;
    const frame::FrameInputs& inputs;
    const frame::View& view;
    gl::Timer* timer = nullptr;  ///< Null unless the GPU's time is being measured.

    /// Says that the GPU's work since the last call belongs to this pass.
    void endPass(std::string_view name) const {
        if (timer != nullptr) timer->end(name);
    }
};

/// The state for all that is drawn into a shadow map. Both faces cast, since ground and walls have no thickness.
inline constexpr gl::State kCasterState{.cullBackFaces = false, .slopeBias = true};

}  // namespace skyproof::passes
