#include "frame/object_draws.hpp"

#include <glm/matrix.hpp>

#include "frame/object_items.hpp"
#include "frame/waterlines.hpp"
#include "objects/modes.h"
#include "world/foliage_order.hpp"

namespace skyproof::frame {

namespace {

using world::Blend;
using world::Material;

constexpr float kLeastOpacity = 0.0001F;
/// Models come nearest first, so it is the farthest effects that are left out.
constexpr std::size_t kMostQuadsInAFrame = 250'000;

glm::mat3x4 rowsOf(const glm::mat4& matrix) {
    return glm::mat3x4(glm::transpose(matrix));
}

glm::vec4 tintOf(const VisibleModel& sighting, const world::ModelBatch& batch) {
    glm::vec4 tint = world::batchColour(sighting.model->motion, batch, sighting.stance.time);
    if (batch.material.blend >= Blend::Multiply) tint = {Colour(1), tint.w};
    tint.w *= sighting.opacity;
    return tint;
}

EyeSphere boundsOf(const VisibleModel& sighting) {
    const world::Model& model = *sighting.model;
    return {sighting.stance.sceneFromModel * glm::vec4(model.bounds.centre(), 1),
            model.reachYards * float(sighting.placement.scale)};
}

/// Notes the waterline in each item that has one, and gives copies of those.
std::vector<ObjectItem> cutAtWaterlines(std::vector<ObjectItem>& items, const Waterlines& waterlines) {
    std::vector<ObjectItem> cut;
    for (ObjectItem& item : items) {
        if (item.instance.depth != DEPTH_TESTED) continue;
        if (const std::optional height = waterlines.cutting(item.bounds)) {
            item.instance.perWaterline = 1 / *height;
            cut.push_back(item);
        }
    }
    return cut;
}

class ObjectPoser {
public:
    ObjectPoser(const FrameInputs& inputs, ObjectTable& objects) : inputs_(inputs), objects_(objects) {}

    void addBuilding(const VisibleBuilding& sighting, std::vector<LiquidDraw>& liquids) {
        const auto& groups = sighting.asset->building.groups;
        ObjectInstance instance{.rows = rowsOf(sighting.relativeFromBuilding),
                                .id = objects_.add([&] { return sighting.describe(); })};
        for (std::size_t group = 0; group < groups.size(); ++group) {
            if (!sighting.groupsInSight[group] || !placed(sighting, groups[group].bounds)) continue;
            for (const world::BuildingBatch& batch : groups[group].batches) addWall(sighting, batch, instance);
        }
        for (const auto& [group, surface] : sighting.asset->liquids) {
            if (!sighting.groupsInSight[group]) continue;
            addLiquid(
                liquids, *sighting.resident, surface, world::worldFromModel(sighting.placement),
                {.asset = {std::string(sighting.file)}, .uniqueId = sighting.uniqueId, .placement = sighting.placement},
                inputs_, objects_);
        }
    }

    void addModel(const VisibleModel& sighting) {
        const world::Model& model = *sighting.model;
        const world::ModelInstance& stance = sighting.stance;
        const bool isSky = sighting.layer == Layer::Skybox;
        const ObjectInstance common{.fade = sighting.opacity,
                                    .depth = std::uint8_t(isSky ? DEPTH_SKY : DEPTH_TESTED),
                                    .id = objects_.add([&] { return sighting.describe(); })};
        // Models come nearest first, and skyboxes farthest first.
        const ObjectItem::BlendOrder order{-sighting.distanceYards, int(common.id) * (isSky ? 1 : -1), 1};

        const std::vector<glm::mat4> bones =
            model.skinned ? world::poseBones(model.motion, stance.time, stance.viewAxes()) : std::vector<glm::mat4>();
        ObjectInstance mesh = common;
        mesh.rows = rowsOf(stance.sceneFromModel);
        mesh.firstBone = addBones(bones);
        for (const world::ModelBatch& batch : model.batches) addBatch(sighting, batch, mesh, bones, order);

        for (std::size_t i = 0; i < model.motion.emitters.size() && hasRoomForQuads(); ++i) {
            world::appendParticles(model.motion, i, stance, quads_);
            addQuads(sighting, model.emitterMaterials[i], common, order, model.motion.emitters[i].priorityPlane);
        }
        for (std::size_t i = 0; i < model.motion.ribbons.size() && hasRoomForQuads(); ++i) {
            world::appendRibbon(model.motion, i, stance, quads_);
            addQuads(sighting, model.ribbonMaterials[i], common, order, model.motion.ribbons[i].priorityPlane);
        }
    }

    ObjectDraws finish(const Waterlines& waterlines) && {
        draws_.instances.reserve(solid_.size() + sky_.size() + blended_.size());
        draws_.solid = solidCalls(solid_, draws_.instances);
        draws_.skyboxes = orderedCalls(sky_, draws_.instances);
        draws_.beyondWater = orderedCalls(cutAtWaterlines(blended_, waterlines), draws_.instances);
        draws_.blended = orderedCalls(blended_, draws_.instances);
        return std::move(draws_);
    }

private:
    /// Where a part of a building is, if the picture reaches it.
    std::optional<EyeSphere> placed(const VisibleBuilding& sighting, const world::Box& bounds) const {
        const world::Box box = bounds.transformed(sighting.relativeFromBuilding);
        if (box.empty() || !inputs_.reaches({box.min, box.max})) return {};
        return EyeBox{box.min, box.max}.sphere();
    }

    void addWall(const VisibleBuilding& sighting, const world::BuildingBatch& batch, ObjectInstance instance) {
        const std::optional<EyeSphere> bounds = placed(sighting, batch.bounds);
        if (!bounds) return;
        lightWall(instance, batch.light, inputs_.sky.nightGlow);
        ObjectItem item = itemOf(*sighting.resident, batch, instance);
        item.order = {-glm::length(bounds->centre)};
        item.bounds = *bounds;
        (item.pipeline.mix == ObjectMix::Replace ? solid_ : blended_).push_back(item);
    }

    std::uint32_t addBones(const std::vector<glm::mat4>& bones) {
        constexpr std::size_t kMostAVertexCanName = 256;
        const auto first = std::uint32_t(bones.empty() ? 0 : draws_.poses.size());
        for (const glm::mat4& bone : std::span(bones).first(std::min(bones.size(), kMostAVertexCanName))) {
            const glm::mat3x4 rows = rowsOf(bone);
            draws_.poses.insert(draws_.poses.end(), {rows[0], rows[1], rows[2]});
        }
        return first;
    }

    std::uint32_t addUvTransforms(const VisibleModel& sighting, const Material& material) {
        if (std::ranges::none_of(material.stages,
                                 [](const world::Stage& each) { return each.uvAnimation.has_value(); })) {
            return 0;
        }
        const auto first = std::uint32_t(draws_.poses.size());
        for (const world::Stage& stage : {material.stages.front(), material.stages.back()}) {
            const glm::mat2x3 rows =
                glm::transpose(world::uvTransform(sighting.model->motion, stage, sighting.stance.time));
            draws_.poses.insert(draws_.poses.end(), {glm::vec4(rows[0], 0), glm::vec4(rows[1], 0)});
        }
        return first;
    }

    void addBatch(const VisibleModel& sighting, const world::ModelBatch& batch, ObjectInstance instance,
                  const std::vector<glm::mat4>& bones, ObjectItem::BlendOrder order) {
        instance.tint = tintOf(sighting, batch);
        if (!(instance.tint.w >= kLeastOpacity)) return;
        instance.firstUvRow = addUvTransforms(sighting, batch.material);
        instance.lighting = !batch.material.lit ? LIGHTING_NONE : sighting.room ? LIGHTING_ROOM : LIGHTING_SUN;
        if (sighting.room) {
            instance.indoorLight = sighting.room->ambient;
            instance.otherLight = sighting.room->direct;
        }
        ObjectItem item = itemOf(*sighting.resident, batch, instance);
        const glm::mat4& placed = sighting.stance.sceneFromModel;
        const glm::vec3 towardEye = -glm::vec3(placed[3]) * glm::mat3(placed);
        item.command.firstIndex += world::firstIndexSeenFrom(batch, towardEye) - batch.firstIndex;

        order.stage = batch.baseIsBlended ? 1 : 0;
        order.priorityPlane = batch.priorityPlane;
        order.layer = batch.layer;
        if (sighting.model->sortsBatches) {
            const glm::mat4 bone = bones.empty() ? glm::mat4(1) : bones[batch.centreBone];
            const float yards =
                glm::length(glm::vec3(sighting.stance.sceneFromModel * bone * glm::vec4(batch.centre, 1)));
            order.partNearness = std::isfinite(yards) ? -yards : 0;
        }
        item.order = order;
        item.bounds = boundsOf(sighting);
        // The sky is drawn after what is solid, and would cover a base layer that left no depth.
        const bool solid = !batch.baseIsBlended && !isFading(instance) && (batch.layer > 0 || item.pipeline.depthWrite);
        (sighting.layer == Layer::Skybox ? sky_ : solid ? solid_ : blended_).push_back(item);
    }

    bool hasRoomForQuads() const { return draws_.effectVertices.size() < 4 * kMostQuadsInAFrame; }

    /// Takes the quads that have been gathered.
    void addQuads(const VisibleModel& sighting, const Material& material, ObjectInstance instance,
                  ObjectItem::BlendOrder order, int priorityPlane) {
        if (quads_.empty()) return;
        instance.lighting = LIGHTING_VERTEX_COLOUR;
        instance.tint.w = sighting.opacity;
        ObjectItem item = itemOf(*sighting.resident, material, instance);
        item.pipeline.twoSided = true;
        item.command = {.indexCount = std::uint32_t(6 * quads_.size()),
                        .baseVertex = std::uint32_t(draws_.effectVertices.size())};
        item.order = order;
        item.order.priorityPlane = priorityPlane;

        EyeBox box{quads_.front().corners[0], quads_.front().corners[0]};
        // A cell of an atlas would cut a hard edge through the stand-in's round patch.
        const bool showsWholeTexture = drawsSoftStandIn(*sighting.resident, material);
        for (world::Quad& quad : quads_) {
            if (showsWholeTexture) quad.uvRectangle = {0, 0, 1, 1};
            const glm::u8vec4 colour = glm::clamp(quad.colour, 0.F, 1.F) * 255.F + 0.5F;
            for (int corner = 0; corner < 4; ++corner) {
                const glm::vec2 uv(quad.uvRectangle[corner % 2 * 2], quad.uvRectangle[1 + corner / 2 * 2]);
                draws_.effectVertices.push_back({.position = quad.corners[corner], .uv = {uv}, .colour = colour});
                box = {glm::min(box.min, quad.corners[corner]), glm::max(box.max, quad.corners[corner])};
            }
        }
        quads_.clear();
        item.bounds = box.sphere();
        (sighting.layer == Layer::Skybox ? sky_ : blended_).push_back(item);
    }

    const FrameInputs& inputs_;
    ObjectTable& objects_;
    ObjectDraws draws_;
    std::vector<ObjectItem> solid_, sky_, blended_;
    std::vector<world::Quad> quads_;
};

}  // namespace

ObjectDraws objectDraws(const VisibleObjects& sightings, const FrameInputs& inputs, std::vector<LiquidDraw>& liquids,
                        ObjectTable& objects) {
    ObjectPoser composer(inputs, objects);
    for (const VisibleBuilding& building : sightings.buildings) composer.addBuilding(building, liquids);
    for (const VisibleModel& model : sightings.models) composer.addModel(model);
    for (const VisibleModel& skybox : sightings.skyboxes) composer.addModel(skybox);
    return std::move(composer).finish(Waterlines(liquids));
}

}  // namespace skyproof::frame
