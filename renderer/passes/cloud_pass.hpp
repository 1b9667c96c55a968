#pragma once

#include <optional>

#include "passes/sky_common.hpp"

namespace skyproof::passes {

/// Draws the clouds over the rest of the sky. They are costly and soft, so they are drawn into a layer of their own,
/// which for a large picture is half its size.
class CloudPass {
public:
    explicit CloudPass(gl::ShaderLibrary& shaders)
        : drawLayer_(shaders, "clouds", "sky/clouds.vert", "sky/cloud_layer.frag"),
          showLayer_(shaders, "clouds", "sky/clouds.vert", "sky/clouds.frag") {}

    void draw(const PassContext& context, const frame::SkyDraws& draws);

private:
    void bindLayer(Size size);

    gl::Program drawLayer_, showLayer_;
    gl::Uniform<float> texelPixels_{drawLayer_, "texelPixels"}, marginPixels_{drawLayer_, "marginPixels"};
    gl::Uniform<ObjectId> objectId_{showLayer_, "objectId"};
    gl::Sampler sampler_{gl::Filter::Bilinear, gl::Wrap::Clamp, gl::Wrap::Clamp};
    gl::Handle framebuffer_{gl::Kind::Framebuffer};
    std::optional<gl::Texture> layer_;
    Size layerSize_;
};

}  // namespace skyproof::passes
