#include "passes/liquid_pass.hpp"

#include "common/bindings.h"

namespace skyproof::passes {

using formats::LiquidKind;
using world::LiquidVertex;

LiquidPass::LiquidPass(gl::ShaderLibrary& shaders, const Shading& shading)
    : water_{shading.clientSky ? gl::Program(shaders, "client water", "liquid.vert", "client_water.frag")
                               : gl::Program(shaders, "water", "liquid.vert", "water.frag")},
      molten_{{shaders, "molten", "liquid.vert", "molten.frag"}},
      vertices_({sizeof(LiquidVertex),
                 {{3, GL_FLOAT, offsetof(LiquidVertex, position)},
                  {1, GL_FLOAT, offsetof(LiquidVertex, depth)},
                  {2, GL_FLOAT, offsetof(LiquidVertex, texCoord)}}}) {
    if (shading.clientSky) {
        ramp_.emplace(Ramp{water_.program});
    } else {
        mirror_.emplace(Mirror{water_.program});
    }
}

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

void LiquidPass::setColours(const Light& light, const frame::LiquidDraw& draw) const {
    const bool isOcean = draw.kind == LiquidKind::Ocean;
    glm::vec4 shallow = isOcean ? light.oceanShallow : light.riverShallow,
              deep = isOcean ? light.oceanDeep : light.riverDeep;
    if (ramp_) {
        ramp_->ramp.set(draw.ramp);
        ramp_->isIndoors.set(draw.indoorColour.has_value());
        if (draw.indoorColour) {
            shallow = {*draw.indoorColour, shallow.a};
            deep = {*draw.indoorColour, deep.a};
        }
    }
    frameWeight_.set(draw.hasTexture ? 1 : 0);
    shallow_.set(shallow);
    deep_.set(deep);
}

void LiquidPass::draw(const PassContext& context, const std::vector<frame::LiquidDraw>& draws,
                      const frame::Glitter& glitter) {
    const Light& light = context.inputs.sky.light;
    if (mirror_) {
        mirror_->towardGlitter.set(glitter.toward);
        mirror_->glitterColour.set(glitter.colour);
        mirror_->lowSky.set(light.sky[3]);
        mirror_->highSky.set(light.sky[1]);
    }

    for (const frame::LiquidDraw& draw : draws) {
        const bool isWater = !draw.isMolten();
        const Variant& variant = isWater ? water_ : molten_;
        variant.relativeFromSurface.set(draw.relativeFromSurface);
        variant.objectId.set(draw.id);
        variant.frameLayer.set(float(draw.texture.first));
        variant.scroll.set(draw.scroll);
        if (isWater) setColours(light, draw);

        context.pools.texture(draw.texture.page).bind(UNIT_LIQUID, tiled_);
        vertices_.setVertices(context.pools.buffer(draw.vertexPage));
        vertices_.setIndices(context.pools.buffer(draw.indexPage));
        context.commands.use(variant.program,
                             {.cullBackFaces = false, .blend = isWater ? gl::Blend::Alpha : gl::Blend::Off});
        context.commands.multiDraw(vertices_, gl::IndexType::U32, draw.commands);
    }
}

}  // namespace skyproof::passes
