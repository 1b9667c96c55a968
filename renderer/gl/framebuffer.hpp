#pragma once

#include <initializer_list>

#include "gl/objects.hpp"

namespace skyproof::gl {

class Framebuffer : public Handle {
public:
    Framebuffer() : Handle(Kind::Framebuffer) {}

    /// Sends each of a shader's outputs, in order, to a texture. Any of them may be null, and so may `depth`.
    void attach(std::initializer_list<const Texture*> outputs, const Texture* depth = nullptr);
    /// Binds the framebuffer, and sets the viewport to `size`.
    void bind(Size size) const;
};

/// These clear the bound framebuffer: an output to black, which is id 0, and the depth to the farthest.
void clearOutput(GLint output);
void clearDepth();

/// One texture to draw in.
class Surface {
public:
    explicit Surface(Size size) : size_(size), texture_(GL_RGBA8, size) { framebuffer_.attach({&texture_}); }

    Size size() const { return size_; }
    const Texture& texture() const { return texture_; }
    void bind() const { framebuffer_.bind(size_); }

private:
    Size size_;
    Texture texture_;
    Framebuffer framebuffer_;
};

}  // namespace skyproof::gl
