#pragma once

#include <future>
#include <optional>
#include <span>
#include <vector>

#include <skyproof/capture.hpp>

#include "gl/framebuffer.hpp"

namespace skyproof::gl {

/// A frame's render target: colour, depth and, on request, object ids and what shadows need.
class Target {
public:
    /// Throws MachineError if the device cannot draw at that size.
    explicit Target(Size size);

    Size size() const { return size_; }
    const Texture& depth() const { return depth_; }
    const Texture& colour() const { return colour_; }
    const Texture& sunlight() const { return sunlight_.value(); }
    bool hasIds() const { return withIds_; }

    /// Binds the target and clears it: to black, to depth 0, and to id 0.
    void begin(bool withIds);
    /// Until the next `resume`, draws also write `sunlight()`: the share of each colour that a shadow would take away.
    void collectSunlight();
    /// Binds a cleared picture of the ids of what casts a shadow on each pixel, in place of the target.
    void beginCasterIds();
    /// Rebinds the target after a pass has drawn elsewhere. If `withDepth` is false, shaders may sample `depth()`.
    void resume(bool withDepth = true) const;

    void copyColourTo(GLuint framebuffer) const;
    /// Waits for what has been drawn, and gives its depths, bottom row first. The target must be bound, with its depth.
    std::span<const float> depthsSoFar();

    /// Each read starts an asynchronous copy of the target. The futures are deferred: call `get` on this thread.
    std::future<Image> readColour() const;
    std::future<Raster<float>> readDepth() const;
    std::future<Raster<ObjectId>> readIds() const;
    /// Not valid unless `beginCasterIds` was called in this frame.
    std::future<Raster<ObjectId>> readCasterIds() const;

private:
    Size size_;
    Texture colour_, depth_;
    std::optional<Texture> ids_, sunlight_;
    std::optional<Surface> casterIds_;
    std::vector<float> depthsSoFar_;
    bool withIds_ = false, withCasterIds_ = false;
    Framebuffer framebuffer_, withoutDepth_, withSunlight_;
};

}  // namespace skyproof::gl
