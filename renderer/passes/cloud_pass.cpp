#include "passes/cloud_pass.hpp"

namespace skyproof::passes {

void CloudPass::bindLayer(Size size) {
    if (size != layerSize_) {
        layerSize_ = size;
        glNamedFramebufferTexture(framebuffer_.name(), GL_COLOR_ATTACHMENT0, layer_.emplace(GL_RGBA8, size).name(), 0);
    }
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.name());
    glViewport(0, 0, size.width, size.height);
}

void CloudPass::draw(const PassContext& context, const frame::SkyDraws& draws) {
    constexpr int kTallestAtFullSize = 540;
    if (!draws.clouds) return;
    const auto [width, height] = context.target.size();
    const int texelPixels = height > kTallestAtFullSize ? 2 : 1;

    bindLayer({(width + texelPixels - 1) / texelPixels, (height + texelPixels - 1) / texelPixels});
    texelPixels_.set(float(texelPixels));
    // The layer is never cleared, so all that the filter can reach must be drawn.
    marginPixels_.set(float(3 * texelPixels));
    context.commands.use(drawLayer_, backdropState(gl::Blend::Off));
    context.commands.drawGenerated(kQuadVertices);

    context.target.resume();
    layer_->bind(UNIT_CLOUDS, sampler_);
    objectId_.set(*draws.clouds);
    context.commands.use(showLayer_, backdropState(gl::Blend::Alpha));
    context.commands.drawGenerated(kQuadVertices);
    glBindTextureUnit(UNIT_CLOUDS, 0);
}

}  // namespace skyproof::passes
