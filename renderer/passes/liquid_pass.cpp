#include "passes/liquid_pass.hpp"

#include "common/bindings.h"

namespace skyproof::passes {

using formats::LiquidKind;
using world::LiquidVertex;

LiquidPass::LiquidPass(const gl::ShaderLibrary& shaders)
    : water_(shaders, "liquid.vert", "water.frag"),
      molten_(shaders, "liquid.vert", "molten.frag"),
      vertices_({sizeof(LiquidVertex),
                 {{3, GL_FLOAT, offsetof(LiquidVertex, position)},
                  {1, GL_FLOAT, offsetof(LiquidVertex, depth)},
                  {2, GL_FLOAT, offsetof(LiquidVertex, texCoord)}}}) {}

void LiquidPass::warmUp(Context& context, const Dummies& dummies) {
    for (const LiquidKind kind : {LiquidKind::Water, LiquidKind::Magma}) {
        draw(context, {{.kind = kind,
                        .texture = dummies.texture,
                        .vertexPage = dummies.zeros.page,
                        .indexPage = dummies.zeros.page,
                        .commands = {{.indexCount = 3}}}});
    }
}

void LiquidPass::draw(Context& context, const std::vector<frame::LiquidDraw>& draws) {
    const Light& light = context.sky.light;
    for (const frame::LiquidDraw& draw : draws) {
        const bool isOcean = draw.kind == LiquidKind::Ocean, isWater = isOcean || draw.kind == LiquidKind::Water;
        const gl::Program& program = isWater ? water_ : molten_;
        program.set("worldFromSurface", draw.worldFromSurface);
        program.set("objectId", draw.id);
        program.set("frameLayer", float(draw.texture.first));
        program.set("frameWeight", draw.hasTexture ? 1.0F : 0.0F);
        program.set("shallow", isOcean ? light.oceanShallow : light.riverShallow);
        program.set("deep", isOcean ? light.oceanDeep : light.riverDeep);
        context.pools.texture(draw.texture.page).bind(UNIT_LIQUID, tiled_);
        vertices_.setVertices(context.pools.buffer(draw.vertexPage));
        vertices_.setIndices(context.pools.buffer(draw.indexPage));
        context.commands.use(program, {.cullBackFaces = false, .blend = isWater ? gl::Blend::Alpha : gl::Blend::Off});
        context.commands.multiDraw(vertices_, gl::IndexType::U32, draw.commands);
    }
}

}  // namespace skyproof::passes
