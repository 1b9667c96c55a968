#include "passes/liquid_pass.hpp"

#include "common/bindings.h"

namespace skyproof::passes {

using formats::LiquidKind;
using world::LiquidVertex;

namespace {

/// What glitters on water: the sun or the first moon, whichever is brighter.
struct Glitter {
    glm::vec3 toward{0, 0, 1};
    Colour colour{0};
};

Glitter glitterOf(const SkyFrame& sky, LayerSet hidden) {
    Glitter brightest;
    const auto consider = [&](const glm::vec3& toward, Colour colour) {
        const float overcast = glm::smoothstep(0.5F, 0.95F, sky.light.cloudDensity);
        colour *= glm::smoothstep(-0.02F, 0.03F, toward.z) * (1 - overcast) * (1 - sky.haze);
        if (colour.g > brightest.colour.g) brightest = {toward, colour};
    };
    if (!hidden.contains(Layer::Sun))
        consider(sky.sun.direction, sky.sun.colour * sky.light.direct * sky.sun.intensity);
    if (!hidden.contains(Layer::Moons) && !sky.moons.empty()) {
        const Moon& moon = sky.moons.front();
        consider(moon.direction, moon.colour * (0.5F * moon.intensity * float(moon.fullness())));
    }
    return brightest;
}

}  // namespace

LiquidPass::LiquidPass(const gl::ShaderLibrary& shaders)
    : water_(shaders, "liquid.vert", "water.frag"),
      molten_(shaders, "liquid.vert", "molten.frag"),
      vertices_({sizeof(LiquidVertex),
                 {{3, GL_FLOAT, offsetof(LiquidVertex, position)},
                  {1, GL_FLOAT, offsetof(LiquidVertex, depth)},
                  {2, GL_FLOAT, offsetof(LiquidVertex, texCoord)}}}) {}

void LiquidPass::warmUp(PassContext& context, const WarmUpResources& resources) {
    context.commands.primeVertexArray(vertices_);
    for (const LiquidKind kind : {LiquidKind::Water, LiquidKind::Magma}) {
        draw(context, {{.kind = kind,
                        .texture = resources.texture,
                        .vertexPage = resources.zeros.page,
                        .indexPage = resources.zeros.page,
                        .commands = {{.indexCount = 3}}}});
    }
}

void LiquidPass::draw(PassContext& context, const std::vector<frame::LiquidDraw>& draws) {
    const Light& light = context.sky.light;
    const Glitter glitter = glitterOf(context.sky, context.hidden);
    water_.set("towardGlitter", glitter.toward);
    water_.set("glitterColour", glitter.colour);
    water_.set("lowSky", light.sky[3]);
    water_.set("highSky", light.sky[1]);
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
