#include "gl/target.hpp"

#include <array>

#include <fmt/core.h>

#include <skyproof/error.hpp>

#include "common/bindings.h"
#include "gl/readback.hpp"

namespace skyproof::gl {

namespace {

Size checkedSize(Size size) {
    GLint most = 0;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &most);
    if (size.width < 1 || size.height < 1)
        throw InputError(fmt::format("a picture cannot be {}x{}", size.width, size.height));
    if (size.width > most || size.height > most) {
        throw MachineError(
            fmt::format("this device draws at most {} pixels a side, not {}x{}", most, size.width, size.height));
    }
    return size;
}

template <typename Texel, typename Convert>
auto later(Readback copy, Convert convert) {
    return std::async(
        std::launch::deferred, [convert](Readback arrived) { return std::move(arrived).take<Texel>(convert); },
        std::move(copy));
}

}  // namespace

Target::Target(Size size) : size_(checkedSize(size)), colour_(GL_RGBA8, size), depth_(GL_DEPTH_COMPONENT32F, size) {
    glNamedFramebufferTexture(framebuffer_.name(), GL_DEPTH_ATTACHMENT, depth_.name(), 0);
    for (const GLuint framebuffer : {framebuffer_.name(), withoutDepth_.name()}) {
        glNamedFramebufferTexture(framebuffer, GL_COLOR_ATTACHMENT0 + OUTPUT_COLOUR, colour_.name(), 0);
    }
    throwOnError();
}

void Target::begin(bool withIds) {
    if (withIds && !ids_) ids_.emplace(GL_RGBA8, size_);
    constexpr std::array<GLenum, 2> kOutputs{GL_COLOR_ATTACHMENT0 + OUTPUT_COLOUR, GL_COLOR_ATTACHMENT0 + OUTPUT_ID};
    for (const GLuint framebuffer : {framebuffer_.name(), withoutDepth_.name()}) {
        glNamedFramebufferTexture(framebuffer, kOutputs[OUTPUT_ID], withIds ? ids_->name() : 0, 0);
        glNamedFramebufferDrawBuffers(framebuffer, withIds ? 2 : 1, kOutputs.data());
    }
    resume();
    // glClearBuffer leaves the clear values of an embedder's context unchanged.
    constexpr std::array<GLfloat, 4> kBlack{0, 0, 0, 1};
    constexpr GLfloat kFarthest = 0;
    glClearBufferfv(GL_COLOR, OUTPUT_COLOUR, kBlack.data());
    if (withIds) glClearBufferfv(GL_COLOR, OUTPUT_ID, kBlack.data());
    glClearBufferfv(GL_DEPTH, 0, &kFarthest);
}

void Target::resume(bool withDepth) const {
    glBindFramebuffer(GL_FRAMEBUFFER, (withDepth ? framebuffer_ : withoutDepth_).name());
    glViewport(0, 0, size_.width, size_.height);
}

void Target::copyColourTo(GLuint framebuffer) const {
    const auto [width, height] = size_;
    glBlitNamedFramebuffer(framebuffer_.name(), framebuffer, 0, 0, width, height, 0, 0, width, height,
                           GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

std::future<Image> Target::readColour() const {
    return later<std::uint32_t>({colour_, size_, GL_RGBA, GL_UNSIGNED_BYTE}, [](std::uint32_t texel) {
        return Rgb8{std::uint8_t(texel), std::uint8_t(texel >> 8), std::uint8_t(texel >> 16)};
    });
}

std::future<Raster<float>> Target::readDepth() const {
    return later<float>({depth_, size_, GL_DEPTH_COMPONENT, GL_FLOAT}, [](float depth) { return depth; });
}

std::future<Raster<ObjectId>> Target::readIds() const {
    return later<std::uint32_t>({ids_.value(), size_, GL_RGBA, GL_UNSIGNED_BYTE},
                                [](std::uint32_t texel) { return ObjectId{texel & 0xFFFFFF}; });
}

}  // namespace skyproof::gl
