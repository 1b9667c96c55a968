#pragma once

#include <future>
#include <optional>

#include <skyproof/capture.hpp>

#include "gl/objects.hpp"

namespace skyproof::gl {

/// A frame's render target: colour, depth and, on request, object ids.
class Target {
public:
    /// Throws MachineError if the device cannot draw at that size.
    explicit Target(Size size);

    Size size() const { return size_; }
    const Texture& depth() const { return depth_; }

    /// Binds the target and clears it: to black, to depth 0, and to id 0.
    void begin(bool withIds);
    /// Rebinds the target after a pass has drawn elsewhere. If `withDepth` is false, shaders may sample `depth()`.
    void resume(bool withDepth = true) const;

    void copyColourTo(GLuint framebuffer) const;
    /// Each read starts an asynchronous copy of the target. The futures are deferred: call `get` on this thread.
    std::future<Image> readColour() const;
    std::future<Raster<float>> readDepth() const;
    std::future<Raster<ObjectId>> readIds() const;

private:
    Size size_;
    Texture colour_, depth_;
    std::optional<Texture> ids_;
    Handle framebuffer_{Kind::Framebuffer}, withoutDepth_{Kind::Framebuffer};
};

}  // namespace skyproof::gl
