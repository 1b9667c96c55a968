#pragma once

#include "frame/terrain_draws.hpp"
#include "passes/context.hpp"
#include "passes/warm_up_resources.hpp"

namespace skyproof::passes {

class TerrainPass {
public:
    explicit TerrainPass(const gl::ShaderLibrary& shaders);

    void warmUp(PassContext& context, const WarmUpResources& resources);
    void draw(PassContext& context, const frame::TerrainDraws& draws);

private:
    std::vector<gl::Program> variants_;
    gl::Buffer patterns_, instances_;
    gl::VertexArray vertices_;
    gl::Sampler tiled_{gl::Filter::Trilinear, gl::Wrap::Repeat, gl::Wrap::Repeat};
    gl::Sampler clamped_{gl::Filter::Bilinear, gl::Wrap::Clamp, gl::Wrap::Clamp};
};

}  // namespace skyproof::passes
