#include "gl/target.hpp"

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

std::future<Raster<ObjectId>> idsIn(const Texture& texture, Size size) {
    return later<std::uint32_t>({texture, size, GL_RGBA, GL_UNSIGNED_BYTE},
                                [](std::uint32_t texel) { return ObjectId{texel & 0xFFFFFF}; });
}

}  // namespace

Target::Target(Size size) : size_(checkedSize(size)), colour_(GL_RGBA8, size), depth_(GL_DEPTH_COMPONENT32F, size) {
    throwOnError();
}

void Target::begin(bool withIds) {
    static_assert(OUTPUT_COLOUR == 0 && OUTPUT_ID == 1 && OUTPUT_SUNLIGHT == 2);
    withIds_ = withIds;
    withCasterIds_ = false;
    if (withIds && !ids_) ids_.emplace(GL_RGBA8, size_);
    framebuffer_.attach({&colour_, withIds ? &*ids_ : nullptr}, &depth_);
    withoutDepth_.attach({&colour_, withIds ? &*ids_ : nullptr});
    resume();
    clearOutput(OUTPUT_COLOUR);
    if (withIds) clearOutput(OUTPUT_ID);
    clearDepth();
}

void Target::collectSunlight() {
    if (!sunlight_) sunlight_.emplace(GL_RGBA8, size_);
    withSunlight_.attach({&colour_, withIds_ ? &*ids_ : nullptr, &*sunlight_}, &depth_);
    withSunlight_.bind(size_);
    clearOutput(OUTPUT_SUNLIGHT);
}

void Target::beginCasterIds() {
    if (!casterIds_) casterIds_.emplace(size_);
    withCasterIds_ = true;
    casterIds_->bind();
    clearOutput(0);
}

void Target::resume(bool withDepth) const {
    (withDepth ? framebuffer_ : withoutDepth_).bind(size_);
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
    return idsIn(ids_.value(), size_);
}

std::future<Raster<ObjectId>> Target::readCasterIds() const {
    return withCasterIds_ ? idsIn(casterIds_->texture(), size_) : std::future<Raster<ObjectId>>();
}

std::span<const float> Target::depthsSoFar() {
    depthsSoFar_.resize(size_.area());
    resetPacking();
    glReadPixels(0, 0, size_.width, size_.height, GL_DEPTH_COMPONENT, GL_FLOAT, depthsSoFar_.data());
    return depthsSoFar_;
}

}  // namespace skyproof::gl
