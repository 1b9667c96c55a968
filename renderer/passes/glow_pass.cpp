#include "passes/glow_pass.hpp"

#include <cmath>

#include "passes/screen_common.hpp"

namespace skyproof::passes {

GlowPass::GlowPass(gl::ShaderLibrary& shaders)
    : shrink_(shaders, "glow", "screen.vert", "post/glow_shrink.frag"),
      blur_(shaders, "glow", "screen.vert", "post/glow_blur.frag"),
      add_(shaders, "glow", "screen.vert", "post/glow_add.frag") {}

void GlowPass::draw(gl::Commands& commands, const gl::Target& picture, const SkyFrame& sky) {
    const Size size{(picture.size().width + 3) / 4, (picture.size().height + 3) / 4};
    if (!small_ || small_->size() != size) {
        small_.emplace(size);
        blurredAcross_.emplace(size);
    }
    const gl::Surface &small = small_.value(), &across = blurredAcross_.value();
    const auto filter = [&](const gl::Program& program, const gl::Texture& from, const gl::Surface& to) {
        to.bind();
        from.bind(UNIT_GLOW, smooth_);
        coverScreen(commands, program, screenState(gl::Blend::Off));
    };
    filter(shrink_, picture.colour(), small);
    along_.set({1, 0});
    filter(blur_, small.texture(), across);
    along_.set({0, 1});
    filter(blur_, across.texture(), small);

    // The client passes both as bytes.
    glow_.set(std::floor(sky.light.glow * 255) / 255);
    haze_.set(sky.underWater ? 84.F / 255 : 0);
    picture.resume();
    small.texture().bind(UNIT_GLOW, smooth_);
    coverScreen(commands, add_, screenState(gl::Blend::Premultiplied));
}

}  // namespace skyproof::passes
