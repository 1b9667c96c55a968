#include "frame/object_items.hpp"

#include "objects/modes.h"
#include "store/object_assets.hpp"
#include "store/texture_asset.hpp"

namespace skyproof::frame {

namespace {

using world::Blend;
using world::Combine;
using world::Material;

static_assert(int(Blend::AlphaKey) == BLEND_ALPHA_KEY && int(Blend::MultiplyAdd) == BLEND_MULTIPLY_ADD);
static_assert(int(Combine::Mod) == COMBINE_MOD && int(Combine::MixLayers) == COMBINE_MIX_LAYERS);
static_assert(int(formats::Coordinates::SphereMap) == COORDINATES_SPHERE_MAP);
static_assert(int(formats::Coordinates::Reflection) == COORDINATES_REFLECTION);

bool isOneTexture(const Material& material) {
    if (material.stages.size() != 1) return false;
    const world::Stage& stage = material.stages.front();
    return stage.repeatsU == stage.repeatsV && stage.combine <= Combine::Mod;
}

/// The cheapest shader that draws the material as the general one would, and the state to go with it.
ObjectPipeline pipelineFor(const Material& material, const ObjectInstance& instance) {
    using enum ObjectShader;
    const bool depthWrite = material.depthWrite && instance.depth == DEPTH_TESTED;
    const bool solid = material.blend <= Blend::AlphaKey && !isFading(instance) && depthWrite;
    ObjectPipeline pipeline{.mix = solid                               ? ObjectMix::Replace
                                   : material.blend >= Blend::Multiply ? ObjectMix::Multiply2x
                                                                       : ObjectMix::Premultiplied,
                            .depthWrite = depthWrite,
                            .twoSided = material.twoSided};
    if (!isOneTexture(material)) return pipeline;

    const world::Stage& stage = material.stages.front();
    const bool keyed = material.blend == Blend::AlphaKey && stage.combine == Combine::Mod;
    const bool rigid =
        instance.firstBone == 0 && instance.firstUvRow == 0 && stage.coordinates == formats::Coordinates::FirstSet;
    if (!depthWrite) {
        pipeline.shader = Blended;
    } else if (solid && instance.lighting >= LIGHTING_BAKED) {
        if (stage.repeatsU) pipeline.shader = keyed ? WallKeyed : Wall;
    } else if (solid && instance.lighting != LIGHTING_VERTEX_COLOUR) {
        pipeline.shader = rigid ? (keyed ? RigidKeyed : Rigid) : (keyed ? PosedKeyed : Posed);
    }
    pipeline.clamps = pipeline.shader != General && !stage.repeatsU;
    return pipeline;
}

}  // namespace

bool isFading(const ObjectInstance& instance) {
    return instance.tint.w < float(FULL_OPACITY);
}

bool drawsSoftStandIn(const streaming::Resident& owner, const Material& material) {
    const bool adds = material.blend == Blend::Add || material.blend == Blend::AddIgnoringAlpha;
    if (material.stages.empty() || !(adds || (material.isEffect && material.blend == Blend::Alpha))) return false;
    return owner.needs[material.stages.front().texture]->as<store::TextureAsset>()->isStandIn();
}

ObjectItem itemOf(const streaming::Resident& owner, const Material& material, ObjectInstance instance) {
    ObjectItem item{.material = &material};
    instance.blend = std::uint8_t(material.blend);
    instance.fogged = material.fogged && instance.depth != DEPTH_SKY;
    if (!material.depthTest && instance.depth == DEPTH_TESTED) instance.depth = DEPTH_IN_FRONT;
    instance.stages.fill({.combine = COMBINE_NONE});
    for (std::size_t i = 0; i < material.stages.size(); ++i) {
        const world::Stage& stage = material.stages[i];
        const streaming::Resident& texture = *owner.needs[stage.texture];
        const bool soft = i == 0 && drawsSoftStandIn(owner, material);
        item.textures[i] = &texture.part(soft ? store::TextureAsset::kSoftPart : 0);
        item.textureSizes[i] = std::get<store::TexturePart>(texture.asset->parts.front()).shape.size;
        instance.stages[i] = {std::uint8_t(item.textures[i]->first), std::uint8_t(stage.combine),
                              std::uint8_t(stage.coordinates),
                              std::uint8_t((stage.repeatsU ? 0 : CLAMPS_U) | (stage.repeatsV ? 0 : CLAMPS_V))};
    }
    item.pipeline = pipelineFor(material, instance);
    item.instance = instance;
    item.castsShadow = material.blend <= Blend::AlphaKey && item.pipeline.depthWrite && instance.tint.w >= 0.5F;
    return item;
}

ObjectItem itemOf(const streaming::Resident& owner, const world::Batch& batch, const ObjectInstance& instance) {
    const streaming::Location vertices = owner.part(store::MeshAsset::kVertexPart);
    const streaming::Location indices = owner.part(store::MeshAsset::kIndexPart);
    ObjectItem item = itemOf(owner, batch.material, instance);
    item.vertexPage = vertices.page;
    item.indexPage = indices.page;
    item.command = {.indexCount = batch.indexCount,
                    .firstIndex = indices.first + batch.firstIndex,
                    .baseVertex = vertices.first + batch.baseVertex};
    return item;
}

void lightWall(ObjectInstance& instance, const world::BatchLight& light, float night) {
    using Place = world::BatchLight::Place;
    using Sun = world::BatchLight::Sun;
    instance.lighting = light.sun == Sun::Ignored      ? LIGHTING_BAKED
                        : light.sun == Sun::Multiplies ? LIGHTING_BAKED_TIMES_SUN
                                                       : LIGHTING_BAKED_PLUS_SUN;
    instance.outdoors = light.place == Place::Indoors ? 0.F : light.place == Place::Outdoors ? 1.F : -1.F;
    instance.indoorLight = light.indoorAmbient + light.indoorGlow * night;
    instance.otherLight = light.outdoorGlow * night;
    instance.window = float(light.isWindow);
}

ObjectItem casterOf(ObjectItem item) {
    using enum ObjectShader;
    const Material& material = *item.material;
    const bool keyed = material.blend == Blend::AlphaKey && !material.stages.empty();
    const bool posed = item.instance.firstBone != 0;
    item.pipeline = {.shader = posed ? (keyed ? PosedKeyed : Posed) : (keyed ? RigidKeyed : Rigid),
                     .clamps = keyed && !material.stages.front().repeatsU,
                     .twoSided = true};
    item.textures = {keyed ? item.textures[0] : nullptr, nullptr};
    return item;
}

}  // namespace skyproof::frame
