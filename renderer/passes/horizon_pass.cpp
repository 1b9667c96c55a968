#include "passes/horizon_pass.hpp"

#include "world/terrain_mesh.hpp"

namespace skyproof::passes {

using world::GridPosition;

HorizonPass::HorizonPass(gl::ShaderLibrary& shaders)
    : program_(shaders, "horizon", "horizon.vert", "horizon.frag"),
      vertices_({sizeof(GridPosition),
                 {{2, GL_SHORT, offsetof(GridPosition, x), gl::Read::Integer},
                  {1, GL_FLOAT, offsetof(GridPosition, height)}}}) {}

void HorizonPass::warmUp(const PassContext& context, const WarmUpResources& resources) {
    context.commands.primeVertexArray(vertices_);
    draw(context, {resources.zeros.page, resources.zeros.page, {}, {{.indexCount = 3}}});
}

void HorizonPass::draw(const PassContext& context, const frame::HorizonDraw& horizon) {
    if (horizon.commands.empty()) return;
    objectId_.set(horizon.id);
    vertices_.setVertices(context.pools.buffer(horizon.vertexPage));
    vertices_.setIndices(context.pools.buffer(horizon.indexPage));
    // Where the horizon mesh begins above the real ground, its underside closes the gap.
    context.commands.use(program_, {.cullBackFaces = false});
    context.commands.multiDraw(vertices_, gl::IndexType::U16, horizon.commands);
}

}  // namespace skyproof::passes
