#include "passes/horizon_pass.hpp"

#include "world/terrain_mesh.hpp"

namespace skyproof::passes {

using world::GridPosition;

HorizonPass::HorizonPass(const gl::ShaderLibrary& shaders)
    : program_(shaders, "horizon.vert", "horizon.frag"),
      vertices_({sizeof(GridPosition),
                 {{2, GL_SHORT, offsetof(GridPosition, x), gl::Read::Integer},
                  {1, GL_FLOAT, offsetof(GridPosition, height)}}}) {}

void HorizonPass::warmUp(Context& context, const Dummies& dummies) {
    context.commands.wearIn(vertices_);
    draw(context, {dummies.zeros.page, dummies.zeros.page, {}, {{.indexCount = 3}}});
}

void HorizonPass::draw(Context& context, const frame::HorizonDraw& horizon) {
    if (horizon.commands.empty()) return;
    program_.set("objectId", horizon.id);
    vertices_.setVertices(context.pools.buffer(horizon.vertexPage));
    vertices_.setIndices(context.pools.buffer(horizon.indexPage));
    // Where it begins above the real ground, its underside closes the gap.
    context.commands.use(program_, {.cullBackFaces = false});
    context.commands.multiDraw(vertices_, gl::IndexType::U16, horizon.commands);
}

}  // namespace skyproof::passes
