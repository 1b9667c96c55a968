// Drawing. Every draw declares its whole state, and is counted.
#pragma once

#include <functional>
#include <optional>
#include <span>

#include "frame/draw_command.hpp"
#include "frame/view.hpp"
#include "gl/objects.hpp"
#include "gl/program.hpp"

namespace skyproof::gl {

enum class Blend {
    Off,
    Alpha,          ///< src a + dst (1 - a)
    Premultiplied,  ///< src + dst (1 - a)
    Screen,         ///< src + dst (1 - src)
    Multiply2x,     ///< 2 src dst
    Add,            ///< src + dst
    Subtract,       ///< dst - src
};

struct State {
    /// The depth test passes nearer or equal fragments, so one at depth 0 (farthest) shows only on the background.
    bool depthTest = true;
    bool depthWrite = true;
    bool cullBackFaces = true;
    Blend blend = Blend::Off;
    bool slopeBias = false;  ///< Moves a surface away by its change of depth over two pixels, as a shadow map needs.

    friend auto operator<=>(const State&, const State&) = default;
};

enum class IndexType : GLenum { U16 = GL_UNSIGNED_SHORT, U32 = GL_UNSIGNED_INT };

struct DrawCounts {
    int draws = 0;  ///< Draw calls. A multi-draw counts as one, even when it is split up for a software device.
    std::size_t triangles = 0;
};

class Commands {
public:
    /// Zeroes the counts, and undoes whatever state the context's owner may have set.
    void beginFrame();
    /// Restores OpenGL's default state, for a host that shares the context.
    void endFrame();
    /// Lets the host draw in the middle of a frame, in the state that `HostPass` promises, and then undoes what it set.
    void lendTo(const std::function<void()>& host);

    void setFrontFace(frame::Winding winding) { glFrontFace(winding == frame::Winding::Clockwise ? GL_CW : GL_CCW); }
    void use(const Program& program, const State& state);

    /// Draws triangles with no vertex buffer: the shader builds them from gl_VertexID and gl_InstanceID.
    void drawGenerated(std::size_t vertexCount, std::size_t instanceCount = 1);
    /// Draws indexed triangles in one call, in the order given.
    void multiDraw(const VertexArray& vertices, IndexType type, std::span<const frame::DrawCommand> commands);

    /// Warms up a vertex array whose buffers will change. After a few such changes Mesa lays the array out afresh, and
    /// compiles each of its vertex shaders again.
    void primeVertexArray(VertexArray& vertices);
    /// Lets the device start on what has been drawn so far, while more is being sent.
    void flush() { glFlush(); }

    const DrawCounts& counts() const { return counts_; }

private:
    void resetState();
    bool flushIsDue() const;

    bool software_ = isSoftware();
    std::size_t flushedTriangles_ = 0;
    VertexArray noAttributes_;
    Buffer indirect_;
    std::optional<State> state_;
    DrawCounts counts_;
};

}  // namespace skyproof::gl
