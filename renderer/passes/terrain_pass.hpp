#pragma once

#include <optional>

#include "frame/terrain_draws.hpp"
#include "passes/pass_context.hpp"
#include "passes/shading.hpp"
#include "passes/warm_up_resources.hpp"

namespace skyproof::passes {

class TerrainPass {
public:
    TerrainPass(gl::ShaderLibrary& shaders, const Shading& shading);

    void warmUp(const PassContext& context, const WarmUpResources& resources);
    void warmUpCasters(const PassContext& context, const WarmUpResources& resources);
    void draw(const PassContext& context, const frame::TerrainDraws& draws);

    /// Draws into a shadow map.
    void drawCasters(const PassContext& context, const frame::TerrainDraws& draws);

private:
    struct Variant {
        gl::Program program;
        gl::Uniform<ObjectId> objectId{program, "objectId"};
        gl::Uniform<float> paintOver{program, "paintOver"};
    };

    struct Caster {
        gl::Program program;
        gl::Uniform<ObjectId> objectId{program, "objectId"};
    };

    std::vector<Variant> variants_;
    std::optional<Caster> caster_;
    gl::Buffer patterns_, instances_;
    gl::VertexArray vertices_;
    gl::Sampler tiled_{gl::Filter::Trilinear, gl::Wrap::Repeat, gl::Wrap::Repeat};
    gl::Sampler clamped_{gl::Filter::Bilinear, gl::Wrap::Clamp, gl::Wrap::Clamp};
};

}  // namespace skyproof::passes
