#include "passes/liquid_pass.hpp"

#include "common/bindings.h"

namespace skyproof::passes {

using formats::LiquidKind;
using world::LiquidVertex;

LiquidPass::LiquidPass(gl::ShaderLibrary& shaders)
    : water_{{shaders, "water", "liquid.vert", "water.frag"}},
      molten_{{shaders, "molten", "liquid.vert", "molten.frag"}},
      vertices_({sizeof(LiquidVertex),
                 {{3, GL_FLOAT, offsetof(LiquidVertex, position)},
                  {1, GL_FLOAT, offsetof(LiquidVertex, depth)},
                  {2, GL_FLOAT, offsetof(LiquidVertex, texCoord)}}}) {}

void LiquidPass::warmUp(const PassContext& context, const WarmUpResources& resources) {
    context.commands.primeVertexArray(vertices_);
    for (const LiquidKind kind : {LiquidKind::Water, LiquidKind::Magma}) {
        draw(context,
             {{.kind = kind,
               .texture = resources.texture,
               .vertexPage = resources.zeros.page,
               .indexPage = resources.zeros.page,
               .commands = {{.indexCount = 3}}}},
             {});
    }
}

void LiquidPass::draw(const PassContext& context, const std::vector<frame::LiquidDraw>& draws,
                      const frame::Glitter& glitter) {
    const Light& light = context.inputs.sky.light;
    towardGlitter_.set(glitter.toward);
    glitterColour_.set(glitter.colour);
    lowSky_.set(light.sky[3]);
    highSky_.set(light.sky[1]);

    for (const frame::LiquidDraw& draw : draws) {
        const bool isOcean = draw.kind == LiquidKind::Ocean, isWater = isOcean || draw.kind == LiquidKind::Water;
        const Variant& variant = isWater ? water_ : molten_;
        variant.relativeFromSurface.set(draw.relativeFromSurface);
        variant.objectId.set(draw.id);
        variant.frameLayer.set(float(draw.texture.first));
        frameWeight_.set(draw.hasTexture ? 1 : 0);
        shallow_.set(isOcean ? light.oceanShallow : light.riverShallow);
        deep_.set(isOcean ? light.oceanDeep : light.riverDeep);

        context.pools.texture(draw.texture.page).bind(UNIT_LIQUID, tiled_);
        vertices_.setVertices(context.pools.buffer(draw.vertexPage));
        vertices_.setIndices(context.pools.buffer(draw.indexPage));
        context.commands.use(variant.program,
                             {.cullBackFaces = false, .blend = isWater ? gl::Blend::Alpha : gl::Blend::Off});
        context.commands.multiDraw(vertices_, gl::IndexType::U32, draw.commands);
    }
}

}  // namespace skyproof::passes
