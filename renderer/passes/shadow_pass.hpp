#pragma once

#include <optional>
#include <span>

#include "frame/prepared_frame.hpp"
#include "gl/uniform_buffer.hpp"
#include "passes/pass_context.hpp"
#include "passes/uniform_blocks.hpp"

namespace skyproof::passes {

/// Keeps the shadow maps, and shades the solid world by them.
///
/// The solid world is drawn in full sunlight, and writes the sunlight's share of each pixel to a second output, which
/// `shade` subtracts where there is shadow. So the maps are read once for a pixel however many leaves overlap there,
/// and the pass that reads them can name what casts each shadow.
class ShadowPass {
public:
    explicit ShadowPass(gl::ShaderLibrary& shaders);

    /// Binds the texture that the maps share, cleared, in place of the target.
    void beginMaps(const PassContext& context, std::span<const frame::ShadowMap> maps);

    /// Sends draws to one of the maps.
    void selectMap(int index) const;

    /// Binds what shadows/maps.glsl reads.
    void bindMaps() const;

    /// Ends the target's `collectSunlight`, and takes away the sunlight that is in shadow.
    void shade(const PassContext& context) const;

private:
    struct Variant {
        gl::Program program;
        gl::Uniform<glm::mat4> relativeFromClip{program, "relativeFromClip"};
    };

    Variant shade_, trace_;
    int side_ = 0;  // Of one map.
    std::optional<gl::Texture> depths_, casterIds_;
    gl::Framebuffer framebuffer_;
    gl::UniformBuffer<ShadowBlock> block_;
    gl::Sampler comparing_ = gl::Sampler::comparing();
    gl::Sampler exact_{gl::Filter::Nearest, gl::Wrap::Clamp, gl::Wrap::Clamp};
};

}  // namespace skyproof::passes
