#include "frame/posed_objects.hpp"

#include <glm/matrix.hpp>

#include "frame/object_items.hpp"
#include "objects/modes.h"
#include "world/foliage_order.hpp"

namespace skyproof::frame {

namespace {

using world::Blend;
using world::Material;

constexpr float kLeastOpacity = 0.0001F;
/// The cap on particle and ribbon quads. Models come nearest first, so the farthest effects are dropped.
constexpr std::size_t kMostQuadsInAFrame = 250'000;

glm::mat3x4 rowsOf(const glm::mat4& matrix) {
    return glm::mat3x4(glm::transpose(matrix));
}

glm::vec4 tintOf(const VisibleModel& object, const world::ModelBatch& batch) {
    glm::vec4 tint = world::batchColour(*object.playing.motion, batch, object.instance.time);
    if (batch.material.blend >= Blend::Multiply) tint = {Colour(1), tint.w};
    tint.w *= object.opacity;
    return tint;
}

Blob blobUnder(const VisibleModel& creature, ObjectId id) {
    const glm::vec2 footprint = glm::vec3(creature.model->bounds.size()) * creature.instance.scale();
    return {creature.instance.sceneFromModel[3], std::max(footprint.x, footprint.y) * 0.6F, creature.opacity, id};
}

/// Bones may turn to the eye, so only a rigid model keeps to its own box.
EyeBox boxOf(const VisibleModel& object) {
    if (object.model->skinned)
        return {object.bounds.centre - object.bounds.radius, object.bounds.centre + object.bounds.radius};
    const world::Box box = object.model->bounds.transformed(object.instance.sceneFromModel);
    return {box.min, box.max};
}

class ObjectPoser {
public:
    ObjectPoser(const FrameInputs& inputs, std::span<const View> views, ObjectTable& objects)
        : inputs_(inputs), views_(views), objects_(objects) {}

    /// Every model's lamps must be added before any model is.
    void addLamps(const VisibleModel& object) {
        const formats::M2Motion& motion = *object.playing.motion;
        const world::TrackSampler tracks(motion.sequence, object.instance.time);
        for (const formats::M2Light& light : motion.lights) {
            if (posed_.lamps.size() == kMostLamps || !(tracks.read(light.enabled, 1.F) > 0)) continue;
            const glm::mat4 bone =
                light.bone ? world::poseBone(motion, *light.bone, object.instance.time) : glm::mat4(1);
            const Colour colour =
                tracks.read(light.rgb, glm::vec3(1)) * tracks.read(light.strength, 1.F) * object.opacity;
            posed_.lamps.push_back({object.instance.sceneFromModel * bone * glm::vec4(light.position, 1), colour});
        }
    }

    void addBuilding(const VisibleBuilding& object) {
        const auto& groups = object.asset->building.groups;
        ObjectInstance instance{.rows = rowsOf(object.relativeFromBuilding),
                                .id = objects_.add([&] { return object.describe(); })};
        for (std::size_t group = 0; group < groups.size(); ++group) {
            const Visibility visibility = object.groups[group];
            if (visibility == Visibility::Hidden || !boundsIfVisible(object, groups[group].bounds)) continue;
            for (const world::BuildingBatch& batch : groups[group].batches)
                addWall(object, batch, instance, visibility);
        }
    }

    void addModel(const VisibleModel& object) {
        const world::Model& model = *object.model;
        const formats::M2Motion& motion = *object.playing.motion;

        const bool isSky = object.isInSky();
        const ObjectInstance common{
            .fade = object.opacity, .depth = std::uint8_t(isSky ? DEPTH_SKY : DEPTH_TESTED), .id = objects_.add([&] {
                DrawnObject drawn = object.describe();
                drawn.animates = world::animates(model);
                return drawn;
            })};
        // Models come nearest first, and skyboxes farthest first.
        const ObjectItem::BlendOrder order{-object.distanceYards, int(common.id) * (isSky ? 1 : -1), 1};

        const std::vector<glm::mat4> bones =
            model.skinned ? object.playing.bones(object.instance.viewAxes()) : std::vector<glm::mat4>();
        ObjectInstance mesh = common;
        mesh.rows = rowsOf(object.instance.sceneFromModel);
        mesh.firstBone = addBones(bones);
        mesh.ambientGain = object.ambientGain;
        mesh.directGain = object.directGain;
        if (!isSky) mesh.lamps = lampsNear(posed_.lamps, object.bounds, LampCount::Model);
        if (object.hasBlobShadow) posed_.blobs.push_back(blobUnder(object, common.id));
        for (const world::ModelBatch& batch : model.batches) addBatch(object, batch, mesh, bones, order);

        for (std::size_t i = 0; i < motion.emitters.size() && hasRoomForQuads(); ++i) {
            world::appendParticles(motion, i, object.instance, quads_);
            addQuads(object, model.emitterMaterials[i], common, order, motion.emitters[i].priorityPlane);
        }
        for (std::size_t i = 0; i < motion.ribbons.size() && hasRoomForQuads(); ++i) {
            world::appendRibbon(motion, i, object.instance, quads_);
            addQuads(object, model.ribbonMaterials[i], common, order, motion.ribbons[i].priorityPlane);
        }
    }

    PosedObjects take() && { return std::move(posed_); }

private:
    /// The eye-relative bounds of a part of a building, or none if no view sees that part.
    std::optional<EyeBox> boundsIfVisible(const VisibleBuilding& object, const world::Box& bounds) const {
        const world::Box box = bounds.transformed(object.relativeFromBuilding);
        const EyeBox relative{box.min, box.max};
        const auto sees = [&](const View& view) { return inputs_.isVisible(relative, view); };
        if (box.empty() || std::ranges::none_of(views_, sees)) return {};
        return relative;
    }

    void addWall(const VisibleBuilding& object, const world::BuildingBatch& batch, ObjectInstance instance,
                 Visibility visibility) {
        const std::optional<EyeBox> bounds = boundsIfVisible(object, batch.bounds);
        if (!bounds) return;
        lightWall(instance, batch.light, inputs_.sky.nightGlow);
        ObjectItem item = itemOf(*object.resident, batch, instance);
        item.box = *bounds;
        item.castsShadow &= instance.outdoors != 0;  // A room lies within its building's outer walls, or underground.
        item.bounds = bounds->sphere();
        item.order = {-glm::length(item.bounds.centre)};
        item.visibility = visibility;
        (item.pipeline.mix == ObjectMix::Replace ? posed_.solid : posed_.blended).push_back(item);
    }

    std::uint32_t addBones(const std::vector<glm::mat4>& bones) {
        constexpr std::size_t kMostAVertexCanName = 256;
        const auto first = std::uint32_t(bones.empty() ? 0 : posed_.poses.size());
        for (const glm::mat4& bone : std::span(bones).first(std::min(bones.size(), kMostAVertexCanName))) {
            const glm::mat3x4 rows = rowsOf(bone);
            posed_.poses.insert(posed_.poses.end(), {rows[0], rows[1], rows[2]});
        }
        return first;
    }

    std::uint32_t addUvTransforms(const VisibleModel& object, const Material& material) {
        if (std::ranges::none_of(material.stages,
                                 [](const world::Stage& each) { return each.uvAnimation.has_value(); })) {
            return 0;
        }
        const auto first = std::uint32_t(posed_.poses.size());
        for (const world::Stage& stage : {material.stages.front(), material.stages.back()}) {
            const glm::mat2x3 rows =
                glm::transpose(world::uvTransform(*object.playing.motion, stage, object.instance.time));
            posed_.poses.insert(posed_.poses.end(), {glm::vec4(rows[0], 0), glm::vec4(rows[1], 0)});
        }
        return first;
    }

    void addBatch(const VisibleModel& object, const world::ModelBatch& batch, ObjectInstance instance,
                  const std::vector<glm::mat4>& bones, ObjectItem::BlendOrder order) {
        instance.tint = tintOf(object, batch);
        if (!(instance.tint.w >= kLeastOpacity)) return;
        instance.firstUvRow = addUvTransforms(object, batch.material);
        instance.lighting = !batch.material.lit ? LIGHTING_NONE : object.room ? LIGHTING_ROOM : LIGHTING_SUN;
        if (object.room) {
            instance.indoorLight = object.room->ambient;
            instance.otherLight = object.room->direct;
        }
        ObjectItem item = itemOf(*object.resident, batch, instance);
        const glm::mat4& placed = object.instance.sceneFromModel;
        const glm::vec3 towardEye = -glm::vec3(placed[3]) * glm::mat3(placed);
        item.command.firstIndex += world::firstIndexSeenFrom(batch, towardEye) - batch.firstIndex;

        order.stage = batch.baseIsBlended ? 1 : 0;
        order.priorityPlane = batch.priorityPlane;
        order.layer = batch.layer;
        if (object.model->sortsBatches) {
            const glm::mat4 bone = bones.empty() ? glm::mat4(1) : bones[batch.centreBone];
            const float yards =
                glm::length(glm::vec3(object.instance.sceneFromModel * bone * glm::vec4(batch.centre, 1)));
            order.partNearness = std::isfinite(yards) ? -yards : 0;
        }
        item.order = order;
        item.bounds = object.bounds;
        item.box = boxOf(object);
        item.castsShadow &= batch.layer == 0 && !object.room;
        item.visibility = object.visibility;
        // The sky is drawn after solid items, and would cover a base layer that wrote no depth.
        const bool solid = !batch.baseIsBlended && !isFading(instance) && (batch.layer > 0 || item.pipeline.depthWrite);
        listFor(object, solid).push_back(item);
    }

    std::vector<ObjectItem>& listFor(const VisibleModel& object, bool solid) {
        if (object.isInSky()) return object.layer == Layer::Stars ? posed_.stars : posed_.skyboxes;
        if (!solid) return posed_.blended;
        return object.layer == Layer::Entities && inputs_.scene.hasBlobShadows() ? posed_.overBlobs : posed_.solid;
    }

    bool hasRoomForQuads() const { return posed_.effectVertices.size() < 4 * kMostQuadsInAFrame; }

    /// Moves the quads in `quads_` into one item.
    void addQuads(const VisibleModel& object, const Material& material, ObjectInstance instance,
                  ObjectItem::BlendOrder order, int priorityPlane) {
        if (quads_.empty()) return;
        instance.lighting = LIGHTING_VERTEX_COLOUR;
        instance.tint.w = object.opacity;
        ObjectItem item = itemOf(*object.resident, material, instance);
        item.pipeline.twoSided = true;
        item.castsShadow = false;
        item.command = {.indexCount = std::uint32_t(6 * quads_.size()),
                        .baseVertex = std::uint32_t(posed_.effectVertices.size())};
        item.order = order;
        item.order.priorityPlane = priorityPlane;

        EyeBox box{quads_.front().corners[0], quads_.front().corners[0]};
        // A cell of an atlas would cut a hard edge through the stand-in's round patch.
        const bool showsWholeTexture = drawsSoftStandIn(*object.resident, material);
        for (world::Quad& quad : quads_) {
            if (showsWholeTexture) quad.uvRectangle = {0, 0, 1, 1};
            const glm::u8vec4 colour = glm::clamp(quad.colour, 0.F, 1.F) * 255.F + 0.5F;
            for (int corner = 0; corner < 4; ++corner) {
                const glm::vec2 uv(quad.uvRectangle[corner % 2 * 2], quad.uvRectangle[1 + corner / 2 * 2]);
                posed_.effectVertices.push_back({.position = quad.corners[corner], .uv = {uv}, .colour = colour});
                box = {glm::min(box.min, quad.corners[corner]), glm::max(box.max, quad.corners[corner])};
            }
        }
        quads_.clear();
        item.bounds = box.sphere();
        item.box = box;
        item.visibility = object.visibility;
        listFor(object, false).push_back(item);
    }

    const FrameInputs& inputs_;
    std::span<const View> views_;
    ObjectTable& objects_;
    PosedObjects posed_;
    std::vector<world::Quad> quads_;
};

}  // namespace

PosedObjects poseObjects(const VisibleObjects& visible, const FrameInputs& inputs, std::span<const View> views,
                         ObjectTable& objects) {
    ObjectPoser poser(inputs, views, objects);
    if (inputs.scene.look.hasClientWorld()) {
        for (const VisibleModel& model : visible.models) poser.addLamps(model);
    }
    for (const VisibleBuilding& building : visible.buildings) poser.addBuilding(building);
    for (const VisibleModel& model : visible.models) poser.addModel(model);
    for (const VisibleModel& skybox : visible.skyboxes) poser.addModel(skybox);
    return std::move(poser).take();
}

}  // namespace skyproof::frame
