#pragma once

#include <optional>

#include "passes/context.hpp"

namespace skyproof::passes {

/// The clouds, over all the rest of the sky. They are costly and soft, so they are drawn into a layer of their own,
/// which for a large picture is half its size.
class CloudPass {
public:
    explicit CloudPass(const gl::ShaderLibrary& shaders)
        : drawLayer_(shaders, "sky/clouds.vert", "sky/cloud_layer.frag"),
          showLayer_(shaders, "sky/clouds.vert", "sky/clouds.frag") {}

    void draw(const PassContext& context);

private:
    void bindLayer(Size size);

    gl::Program drawLayer_, showLayer_;
    gl::Sampler sampler_{gl::Filter::Bilinear, gl::Wrap::Clamp, gl::Wrap::Clamp};
    gl::Handle framebuffer_{gl::Kind::Framebuffer};
    std::optional<gl::Texture> layer_;
    Size layerSize_;
};

}  // namespace skyproof::passes
