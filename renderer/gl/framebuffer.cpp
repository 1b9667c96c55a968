#include "gl/framebuffer.hpp"

#include <array>
#include <vector>

namespace skyproof::gl {

void Framebuffer::attach(std::initializer_list<const Texture*> outputs, const Texture* depth) {
    const auto nameOf = [](const Texture* texture) { return texture != nullptr ? texture->name() : 0; };
    std::vector<GLenum> buffers;
    for (const Texture* output : outputs) {
        const auto attachment = GLenum(GL_COLOR_ATTACHMENT0 + buffers.size());
        glNamedFramebufferTexture(name(), attachment, nameOf(output), 0);
        buffers.push_back(output != nullptr ? attachment : GL_NONE);
    }
    while (buffers.size() > 1 && buffers.back() == GL_NONE) buffers.pop_back();
    glNamedFramebufferDrawBuffers(name(), GLsizei(buffers.size()), buffers.data());
    glNamedFramebufferReadBuffer(name(), buffers.front());
    glNamedFramebufferTexture(name(), GL_DEPTH_ATTACHMENT, nameOf(depth), 0);
}

void Framebuffer::bind(Size size) const {
    glBindFramebuffer(GL_FRAMEBUFFER, name());
    glViewport(0, 0, size.width, size.height);
}

// glClearBuffer leaves the clear values of an embedder's context unchanged.

void clearOutput(GLint output) {
    constexpr std::array<GLfloat, 4> kBlack{0, 0, 0, 1};
    glClearBufferfv(GL_COLOR, output, kBlack.data());
}

void clearDepth() {
    constexpr GLfloat kFarthest = 0;
    glClearBufferfv(GL_DEPTH, 0, &kFarthest);
}

}  // namespace skyproof::gl
