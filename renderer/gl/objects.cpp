#include "gl/objects.hpp"

#include <algorithm>
#include <array>

namespace skyproof::gl {

namespace {

thread_local int handlesAlive = 0;

constexpr GLuint kVertexBinding = 0, kInstanceBinding = 1;

}  // namespace

Handle::Handle(Kind kind, GLenum target) : kind_(kind) {
    switch (kind_) {
        case Kind::Buffer: glCreateBuffers(1, &name_); break;
        case Kind::Texture: glCreateTextures(target, 1, &name_); break;
        case Kind::Sampler: glCreateSamplers(1, &name_); break;
        case Kind::VertexArray: glCreateVertexArrays(1, &name_); break;
        case Kind::Framebuffer: glCreateFramebuffers(1, &name_); break;
        case Kind::Query: glCreateQueries(target, 1, &name_); break;
        case Kind::Shader: name_ = glCreateShader(target); break;
        case Kind::Program: name_ = glCreateProgram(); break;
    }
    if (name_ != 0) ++handlesAlive;
}

Handle::~Handle() {
    if (name_ == 0) return;
    --handlesAlive;
    switch (kind_) {
        case Kind::Buffer: glDeleteBuffers(1, &name_); break;
        case Kind::Texture: glDeleteTextures(1, &name_); break;
        case Kind::Sampler: glDeleteSamplers(1, &name_); break;
        case Kind::VertexArray: glDeleteVertexArrays(1, &name_); break;
        case Kind::Framebuffer: glDeleteFramebuffers(1, &name_); break;
        case Kind::Query: glDeleteQueries(1, &name_); break;
        case Kind::Shader: glDeleteShader(name_); break;
        case Kind::Program: glDeleteProgram(name_); break;
    }
}

int Handle::alive() {
    return handlesAlive;
}

void Buffer::write(std::size_t offset, std::span<const std::byte> bytes) const {
    const std::size_t whole = bytes.size() - bytes.size() % kBlockBytes;
    if (whole > 0) glNamedBufferSubData(name(), GLintptr(offset), GLsizeiptr(whole), bytes.data());
    if (whole == bytes.size()) return;
    std::array<std::byte, kBlockBytes> last{};
    std::ranges::copy(bytes.subspan(whole), last.begin());
    glNamedBufferSubData(name(), GLintptr(offset + whole), kBlockBytes, last.data());
}

Sampler::Sampler(Filter filter, Wrap u, Wrap v) : Handle(Kind::Sampler) {
    const GLint within = filter == Filter::Nearest ? GL_NEAREST : GL_LINEAR;
    glSamplerParameteri(name(), GL_TEXTURE_MAG_FILTER, within);
    glSamplerParameteri(name(), GL_TEXTURE_MIN_FILTER, filter == Filter::Trilinear ? GL_LINEAR_MIPMAP_LINEAR : within);
    glSamplerParameteri(name(), GL_TEXTURE_WRAP_S, u == Wrap::Repeat ? GL_REPEAT : GL_CLAMP_TO_EDGE);
    glSamplerParameteri(name(), GL_TEXTURE_WRAP_T, v == Wrap::Repeat ? GL_REPEAT : GL_CLAMP_TO_EDGE);
}

Texture::Texture(GLenum format, Size size, int levels) : Handle(Kind::Texture, GL_TEXTURE_2D) {
    glTextureStorage2D(name(), levels, format, size.width, size.height);
}

Texture::Texture(GLenum format, Size size, int levels, int layers) : Handle(Kind::Texture, GL_TEXTURE_2D_ARRAY) {
    glTextureStorage3D(name(), levels, format, size.width, size.height, layers);
}

void Texture::bind(GLuint unit, const Sampler& sampler) const {
    glBindTextureUnit(unit, name());
    glBindSampler(unit, sampler.name());
}

void resetUnpacking() {
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    for (const GLenum name : {GL_UNPACK_ROW_LENGTH, GL_UNPACK_IMAGE_HEIGHT, GL_UNPACK_SKIP_IMAGES, GL_UNPACK_SKIP_ROWS,
                              GL_UNPACK_SKIP_PIXELS, GL_UNPACK_SWAP_BYTES}) {
        glPixelStorei(name, 0);
    }
    glPixelStorei(GL_UNPACK_ALIGNMENT, 4);
}

VertexArray::VertexArray(const Layout& vertex, const Layout& instance)
    : Handle(Kind::VertexArray), vertexStride_(GLsizei(vertex.stride)), instanceStride_(GLsizei(instance.stride)) {
    GLuint location = 0;
    const auto declare = [&](const Layout& layout, GLuint binding) {
        for (const auto& [components, type, offset, as] : layout.attributes) {
            if (as == Read::Integer) {
                glVertexArrayAttribIFormat(name(), location, components, type, GLuint(offset));
            } else {
                glVertexArrayAttribFormat(name(), location, components, type, as == Read::Normalised, GLuint(offset));
            }
            glVertexArrayAttribBinding(name(), location, binding);
            glEnableVertexArrayAttrib(name(), location++);
        }
    };
    declare(vertex, kVertexBinding);
    declare(instance, kInstanceBinding);
    glVertexArrayBindingDivisor(name(), kInstanceBinding, 1);
}

void VertexArray::setVertices(const Buffer& buffer) {
    glVertexArrayVertexBuffer(name(), kVertexBinding, buffer.name(), 0, vertexStride_);
}

void VertexArray::setInstances(const Buffer& buffer) {
    glVertexArrayVertexBuffer(name(), kInstanceBinding, buffer.name(), 0, instanceStride_);
}

void VertexArray::setIndices(const Buffer& buffer) {
    glVertexArrayElementBuffer(name(), buffer.name());
}

Sampler Sampler::comparing() {
    Sampler sampler(Filter::Bilinear, Wrap::Clamp, Wrap::Clamp);
    glSamplerParameteri(sampler.name(), GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glSamplerParameteri(sampler.name(), GL_TEXTURE_COMPARE_FUNC, GL_GEQUAL);
    return sampler;
}

void resetPacking() {
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    for (const GLenum name : {GL_PACK_ROW_LENGTH, GL_PACK_SKIP_ROWS, GL_PACK_SKIP_PIXELS}) glPixelStorei(name, 0);
    glPixelStorei(GL_PACK_ALIGNMENT, 4);
}

}  // namespace skyproof::gl
