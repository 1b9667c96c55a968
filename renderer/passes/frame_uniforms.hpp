#pragma once

#include <optional>
#include <span>

#include <skyproof/streaming.hpp>

#include "frame/frame_inputs.hpp"
#include "frame/lamps.hpp"
#include "frame/sky_draws.hpp"
#include "gl/uniform_buffer.hpp"
#include "passes/uniform_blocks.hpp"

namespace skyproof::passes {

/// Fills and binds the uniform blocks that passes share.
class FrameUniforms {
public:
    void setFrame(const frame::FrameInputs& inputs, std::span<const frame::Lamp> lamps);
    void setView(const frame::FrameInputs& inputs, const frame::View& view, const frame::SkyDraws& sky);
    /// Like `setView`, for a view that has no sky.
    void setCamera(const frame::FrameInputs& inputs, const frame::View& view);

    /// Binds the blocks. `setView` does this too.
    void bind() const;

    /// From now on, a change of the light that is smaller than this is not written. With 0 it is always written.
    void setLightThreshold(float threshold) { lightThreshold_ = threshold; }
    void describe(Metrics& metrics) const;

private:
    gl::UniformBuffer<CameraBlock> camera_;
    gl::UniformBuffer<LightBlock> light_;
    gl::UniformBuffer<LampBlock> lamps_;
    gl::UniformBuffer<SkyBlock> sky_;
    std::optional<LightBlock> writtenLight_;
    float lightThreshold_ = 0;
    std::size_t lightWrites_ = 0, lightWritesSkipped_ = 0;
};

}  // namespace skyproof::passes
