#include "passes/terrain_pass.hpp"

#include "common/bindings.h"

namespace skyproof::passes {

using frame::TerrainInstance;
using world::TerrainVertex;

TerrainPass::TerrainPass(gl::ShaderLibrary& shaders, const Shading& shading)
    : vertices_({sizeof(TerrainVertex),
                 {{2, GL_SHORT, offsetof(TerrainVertex, position.x), gl::Read::Integer},
                  {1, GL_FLOAT, offsetof(TerrainVertex, position.height)},
                  {3, GL_BYTE, offsetof(TerrainVertex, normal)},
                  {3, GL_UNSIGNED_BYTE, offsetof(TerrainVertex, colour), gl::Read::Normalised},
                  {2, GL_UNSIGNED_BYTE, offsetof(TerrainVertex, column)}}},
                {sizeof(TerrainInstance),
                 {{4, GL_UNSIGNED_BYTE, offsetof(TerrainInstance, textureLayers)},
                  {4, GL_UNSIGNED_BYTE, offsetof(TerrainInstance, unlit)},
                  {1, GL_UNSIGNED_INT, offsetof(TerrainInstance, mapLayer)},
                  {4, GL_FLOAT, offsetof(TerrainInstance, scrollS)},
                  {4, GL_FLOAT, offsetof(TerrainInstance, scrollT)},
                  {4, GL_UNSIGNED_BYTE, offsetof(TerrainInstance, glossy)},
                  {4, GL_UNSIGNED_BYTE, offsetof(TerrainInstance, lamps), gl::Read::Integer},
                  {4, GL_UNSIGNED_BYTE, offsetof(TerrainInstance, mapChannels)}}}) {
    for (int variant = 0; variant <= frame::kTerrainEffectsVariant; ++variant) {
        const gl::Defines defines{{"LAYERS", std::min(variant, 4)},
                                  {"EFFECTS", variant == frame::kTerrainEffectsVariant}};
        variants_.push_back({{shaders, "terrain", "terrain.vert", "terrain.frag", defines}});
    }
    if (shading.shadows)
        caster_ = {{shaders, "shadows", "terrain.vert", "shadows/ground.frag", {{"LAYERS", 0}, {"EFFECTS", 0}}}};
    patterns_.replace(world::TerrainPatterns::shared().indices(), GL_STATIC_DRAW);
    vertices_.setIndices(patterns_);
    vertices_.setInstances(instances_);
}

void TerrainPass::warmUp(const PassContext& context, const WarmUpResources& resources) {
    context.commands.primeVertexArray(vertices_);
    const streaming::PageId texture = resources.texture.page;
    frame::TerrainDraws draws{.instances = {{}}};
    for (int variant = 0; variant < std::ssize(variants_); ++variant) {
        for (const streaming::Location& maps : resources.blendMaps) {
            draws.batches.push_back({variant, {texture, texture, texture, texture}, resources.zeros.page, maps.page});
            draws.batches.back().commands = {{.indexCount = 3}};
        }
    }
    draw(context, draws);
}

void TerrainPass::warmUpCasters(const PassContext& context, const WarmUpResources& resources) {
    drawCasters(context, {.instances = {{}},
                          .batches = {{.vertexPage = resources.zeros.page, .commands = {{.indexCount = 3}}}}});
}

void TerrainPass::draw(const PassContext& context, const frame::TerrainDraws& draws) {
    instances_.replace(draws.instances);
    for (const frame::TerrainBatch& batch : draws.batches) {
        const Variant& variant = variants_[batch.variant];
        variant.objectId.set(batch.id);
        variant.paintOver.set(batch.blend == formats::TerrainBlend::Painted ? 1.0F : 0.0F);
        for (int slot = 0; slot < std::min(batch.variant, 4); ++slot) {
            context.pools.texture(batch.texturePages[slot]).bind(UNIT_TERRAIN_LAYERS + slot, tiled_);
        }
        if (batch.variant > 0) context.pools.texture(batch.mapPage).bind(UNIT_TERRAIN_MAPS, clamped_);
        vertices_.setVertices(context.pools.buffer(batch.vertexPage));
        context.commands.use(variant.program, {});
        context.commands.multiDraw(vertices_, gl::IndexType::U16, batch.commands);
    }
}

void TerrainPass::drawCasters(const PassContext& context, const frame::TerrainDraws& draws) {
    instances_.replace(draws.instances);
    for (const frame::TerrainBatch& batch : draws.batches) {
        caster_.value().objectId.set(batch.id);
        vertices_.setVertices(context.pools.buffer(batch.vertexPage));
        context.commands.use(caster_.value().program, kCasterState);
        context.commands.multiDraw(vertices_, gl::IndexType::U16, batch.commands);
    }
}

}  // namespace skyproof::passes
