#pragma once

#include <future>
#include <optional>

#include <skyproof/capture.hpp>

#include "gl/objects.hpp"

namespace skyproof::gl {

/// What a frame is drawn into: colour, depth, and on request object ids.
class Target {
public:
    /// Throws MachineError if the device cannot draw at that size.
    explicit Target(Size size);

    Size size() const { return size_; }
    const Texture& depth() const { return depth_; }

    /// Binds the target and clears it: to black, to depth 0, and to id 0.
    void begin(bool withIds);
    /// Binds it again, after a pass has drawn elsewhere. Without its depth buffer, shaders may sample `depth()`.
    void resume(bool withDepth = true) const;

    void copyColourTo(GLuint framebuffer) const;
    /// Each starts a copy of what has been drawn so far. Its future is deferred, and must be got on this thread.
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
