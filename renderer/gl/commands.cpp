#include "gl/commands.hpp"

#include <array>

#include "common/bindings.h"

namespace skyproof::gl {

namespace {

std::pair<GLenum, GLenum> factorsOf(Blend blend) {
    switch (blend) {
        case Blend::Off: break;
        case Blend::Alpha: return {GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA};
        case Blend::Premultiplied: return {GL_ONE, GL_ONE_MINUS_SRC_ALPHA};
        case Blend::Screen: return {GL_ONE, GL_ONE_MINUS_SRC_COLOR};
        case Blend::Multiply2x: return {GL_DST_COLOR, GL_SRC_COLOR};
        case Blend::Add:
        case Blend::Subtract: return {GL_ONE, GL_ONE};
    }
    return {GL_ONE, GL_ZERO};
}

void setBlend(GLuint output, Blend blend) {
    (blend == Blend::Off ? glDisablei : glEnablei)(GL_BLEND, output);
    const auto [source, destination] = factorsOf(blend);
    glBlendFunci(output, source, destination);
    glBlendEquationi(output, blend == Blend::Subtract ? GL_FUNC_REVERSE_SUBTRACT : GL_FUNC_ADD);
}

}  // namespace

void Commands::beginFrame() {
    counts_ = {};
    flushedTriangles_ = 0;
    resetState();
}

void Commands::lendTo(const std::function<void()>& host) {
    endFrame();
    glClipControl(GL_LOWER_LEFT, GL_ZERO_TO_ONE);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_GEQUAL);
    // The host's shaders write no object id, so its pixels keep the ids of what is behind them.
    glColorMaski(OUTPUT_ID, GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
    host();
    resetState();
}

void Commands::resetState() {
    state_.reset();
    for (const GLenum feature : {GL_DITHER, GL_SCISSOR_TEST, GL_STENCIL_TEST, GL_FRAMEBUFFER_SRGB, GL_DEPTH_CLAMP,
                                 GL_POLYGON_OFFSET_FILL, GL_PRIMITIVE_RESTART, GL_RASTERIZER_DISCARD}) {
        glDisable(feature);
    }
    glClipControl(GL_LOWER_LEFT, GL_ZERO_TO_ONE);
    glEnable(GL_DEPTH_TEST);
    glDepthRange(0, 1);
    glDepthMask(GL_TRUE);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    glBlendEquation(GL_FUNC_ADD);
    glFrontFace(GL_CCW);
    glCullFace(GL_BACK);
    glPolygonOffset(-2, 0);
    glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
    glBindBuffer(GL_DRAW_INDIRECT_BUFFER, indirect_.name());
    // Ids are alpha-blended, so a fragment can keep the id behind it by writing an alpha of 0.
    setBlend(OUTPUT_ID, Blend::Alpha);
}

void Commands::endFrame() {
    glClipControl(GL_LOWER_LEFT, GL_NEGATIVE_ONE_TO_ONE);
    glDisable(GL_BLEND);
    glDisable(GL_DEPTH_TEST);
    glDisable(GL_CULL_FACE);
    glDisable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(0, 0);
    glBlendEquation(GL_FUNC_ADD);
    glDepthFunc(GL_LESS);
    glFrontFace(GL_CCW);
    glDepthMask(GL_TRUE);
    glBindBuffer(GL_DRAW_INDIRECT_BUFFER, 0);
    glBindVertexArray(0);
    glUseProgram(0);
    for (GLuint unit = 0; unit < TEXTURE_UNITS; ++unit) glBindSampler(unit, 0);
}

void Commands::use(const Program& program, const State& state) {
    glUseProgram(program.name());
    if (state_ == state) return;
    state_ = state;
    glDepthFunc(state.depthTest ? GL_GEQUAL : GL_ALWAYS);
    glDepthMask(state.depthWrite);
    (state.cullBackFaces ? glEnable : glDisable)(GL_CULL_FACE);
    (state.slopeBias ? glEnable : glDisable)(GL_POLYGON_OFFSET_FILL);
    for (const GLuint output : {OUTPUT_COLOUR, OUTPUT_SUNLIGHT}) setBlend(output, state.blend);
}

void Commands::drawGenerated(std::size_t vertexCount, std::size_t instanceCount) {
    if (vertexCount == 0 || instanceCount == 0) return;
    glBindVertexArray(noAttributes_.name());
    glDrawArraysInstanced(GL_TRIANGLES, 0, GLsizei(vertexCount), GLsizei(instanceCount));
    ++counts_.draws;
    counts_.triangles += vertexCount / 3 * instanceCount;
}

void Commands::primeVertexArray(VertexArray& vertices) {
    constexpr int kChanges = 8;
    const std::array<Buffer, 2> buffers;
    glBindVertexArray(vertices.name());
    for (int change = 0; change < kChanges; ++change) {
        vertices.setVertices(buffers[change % 2]);
        glDrawArrays(GL_TRIANGLES, 0, 0);
    }
}

void Commands::multiDraw(const VertexArray& vertices, IndexType type, std::span<const frame::DrawCommand> commands) {
    if (commands.empty()) return;
    indirect_.replace(std::as_bytes(commands));
    glBindVertexArray(vertices.name());
    ++counts_.draws;
    for (std::size_t first = 0, end = 0; first < commands.size(); first = end) {
        for (; end < commands.size() && !flushIsDue(); ++end) {
            counts_.triangles += std::size_t{commands[end].indexCount} / 3 * commands[end].instanceCount;
        }
        // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes the offset as a pointer.
        const auto* offset = reinterpret_cast<const void*>(first * sizeof(frame::DrawCommand));
        glMultiDrawElementsIndirect(GL_TRIANGLES, GLenum(type), offset, GLsizei(end - first), 0);
        if (flushIsDue()) {
            glFlush();
            flushedTriangles_ = counts_.triangles;
        }
    }
}

/// llvmpipe shades vertices on the calling thread, and its other threads get no pixels to fill until a flush.
bool Commands::flushIsDue() const {
    constexpr std::size_t kTrianglesBetweenFlushes = 10'000;
    return software_ && counts_.triangles - flushedTriangles_ >= kTrianglesBetweenFlushes;
}

}  // namespace skyproof::gl
