#include "gl/readback.hpp"

#include <skyproof/error.hpp>

namespace skyproof::gl {

Readback::Readback(const Texture& texture, Size size, GLenum format, GLenum type) : size_(size) {
    const std::size_t bytes = size.area() * kTexelBytes;
    glNamedBufferData(buffer_.name(), GLsizeiptr(bytes), nullptr, GL_STREAM_READ);
    resetPacking();
    glBindBuffer(GL_PIXEL_PACK_BUFFER, buffer_.name());
    glGetTextureImage(texture.name(), 0, format, type, GLsizei(bytes), nullptr);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    glFlush();
    throwOnError();
}

const void* Readback::map() const {
    const void* texels = glMapNamedBuffer(buffer_.name(), GL_READ_ONLY);
    throwOnError();
    if (texels == nullptr) throw MachineError("the driver cannot give the picture back");
    return texels;
}

}  // namespace skyproof::gl
