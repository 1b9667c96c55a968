// RAII owners of OpenGL objects. They may be used only on the thread of the context.
#pragma once

#include <cstddef>
#include <span>
#include <utility>
#include <vector>

#include <skyproof/units.hpp>

#include "gl/api.hpp"

namespace skyproof::gl {

enum class Kind { Buffer, Texture, Sampler, VertexArray, Framebuffer, Query, Shader, Program };

class Handle {
public:
    /// Makes an object. Textures, queries and shaders need a `target`.
    explicit Handle(Kind kind, GLenum target = 0);
    Handle(Handle&& other) noexcept : kind_(other.kind_), name_(std::exchange(other.name_, 0)) {}
    Handle& operator=(Handle&& other) noexcept {
        std::swap(kind_, other.kind_);
        std::swap(name_, other.name_);
        return *this;
    }
    ~Handle();

    GLuint name() const { return name_; }
    /// The number of live OpenGL objects on this thread.
    static int alive();

private:
    Kind kind_;
    GLuint name_ = 0;
};

class Buffer : public Handle {
public:
    /// Writes are whole blocks of this size, because radeonsi compiles a copying shader for each alignment of a write's
    /// two ends within 16 bytes.
    static constexpr std::size_t kBlockBytes = 16;

    Buffer() : Handle(Kind::Buffer) {}

    /// Makes room that `write` fills piece by piece, again and again.
    void allocate(std::size_t bytes) { glNamedBufferData(name(), GLsizeiptr(bytes), nullptr, GL_DYNAMIC_DRAW); }
    /// Writes whole blocks: `offset` must start one, and zeros fill up the last.
    void write(std::size_t offset, std::span<const std::byte> bytes) const;

    /// Orphans and refills the buffer, so the upload does not wait for draws that still read the old contents.
    void replace(std::span<const std::byte> bytes, GLenum usage = GL_STREAM_DRAW) {
        glNamedBufferData(name(), GLsizeiptr(bytes.size()), bytes.data(), usage);
    }
    template <typename Element>
    void replace(const std::vector<Element>& elements, GLenum usage = GL_STREAM_DRAW) {
        replace(std::as_bytes(std::span(elements)), usage);
    }
};

enum class Filter { Nearest, Bilinear, Trilinear };
enum class Wrap { Repeat, Clamp };

/// A sampler object. It never filters anisotropically, because drivers differ too much in that.
class Sampler : public Handle {
public:
    Sampler(Filter filter, Wrap u, Wrap v);
    /// Reads a shadow map: the filtered share of four texels that are no nearer than a given depth.
    static Sampler comparing();
};

class Texture : public Handle {
public:
    /// A 2D texture.
    Texture(GLenum format, Size size, int levels = 1);
    /// A 2D array texture.
    Texture(GLenum format, Size size, int levels, int layers);

    void bind(GLuint unit, const Sampler& sampler) const;
};

/// Makes uploads read tightly packed memory, whatever the context's owner has set.
void resetUnpacking();
/// Makes readbacks write tightly packed memory, whatever the context's owner has set.
void resetPacking();

/// How a shader reads an attribute's numbers.
enum class Read { Float, Normalised, Integer };

struct Attribute {
    int components = 1;
    GLenum type = GL_FLOAT;
    std::size_t offset = 0;
    Read as = Read::Float;
};

struct Layout {
    std::size_t stride = 0;
    std::vector<Attribute> attributes;
};

/// A vertex array object. Attribute locations start at 0 in the order given, per-vertex before per-instance.
class VertexArray : public Handle {
public:
    explicit VertexArray(const Layout& vertex = {}, const Layout& instance = {});

    void setVertices(const Buffer& buffer);
    void setInstances(const Buffer& buffer);
    void setIndices(const Buffer& buffer);

private:
    GLsizei vertexStride_, instanceStride_;
};

}  // namespace skyproof::gl
