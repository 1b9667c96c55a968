#include "frame/clutter_items.hpp"

#include <algorithm>
#include <set>

#include <glm/gtc/matrix_transform.hpp>

#include "assets/fingerprint.hpp"
#include "frame/object_items.hpp"
#include "objects/modes.h"
#include "store/clutter_asset.hpp"
#include "store/object_assets.hpp"
#include "streaming/planner.hpp"

namespace skyproof::frame {
namespace {

/// The client's limit on a chunk's clutter: four batches, each of one texture and so many vertices and indices.
class BatchLimit {
public:
    explicit BatchLimit(int density) : most_(std::size_t(std::min(64 * density, 4096))) {}

    /// Counts a piece in, if there is room for it.
    bool admit(const streaming::Resident& texture, const world::Model& model) {
        const std::size_t vertices = model.mesh.vertices.size();
        std::size_t indices = 0;
        for (const world::ModelBatch& batch : model.batches) indices += batch.layer == 0 ? batch.indexCount : 0;
        const auto found = std::ranges::find_if(batches_, [&](const Batch& batch) {
            return (batch.texture == nullptr || batch.texture == &texture) && batch.vertices + vertices < most_ &&
                   batch.indices + indices < most_;
        });
        if (found == batches_.end()) return false;
        *found = {&texture, found->vertices + vertices, found->indices + indices};
        return true;
    }

private:
    struct Batch {
        const streaming::Resident* texture = nullptr;
        std::size_t vertices = 0, indices = 0;
    };

    std::size_t most_;
    std::array<Batch, 4> batches_{};
};

/// Whatever its materials say, a piece is drawn with its model's first texture, from both sides.
void addPiece(std::vector<ObjectItem>& items, const streaming::Resident& model, const ObjectInstance& instance,
              const EyeSphere& bounds) {
    const streaming::Location& texture = model.needs.front()->part();
    for (const world::ModelBatch& batch : model.as<store::ModelAsset>()->model.batches) {
        if (batch.layer > 0) continue;
        ObjectItem& item = items.emplace_back(itemOf(model, batch, instance));
        const bool clamps = !batch.material.stages.empty() && !batch.material.stages.front().repeatsU;
        item.pipeline = {
            .shader = ObjectShader::Clutter, .mix = ObjectMix::Premultiplied, .clamps = clamps, .twoSided = true};
        item.textures = {&texture, nullptr};
        item.instance.stages[0].layer = std::uint8_t(texture.first);
        item.order = {-glm::length(bounds.centre)};
        item.box = {bounds.centre - bounds.radius, bounds.centre + bounds.radius};
    }
}

DrawnObject describeClutter(const streaming::Resident& clutter, Fingerprint inSight,
                            const std::set<std::size_t>& models) {
    const auto& asset = *clutter.as<store::ClutterAsset>();
    DrawnObject object{.layer = Layer::Clutter,
                       .asset = asset.version,
                       .tile = asset.tile,
                       .program = "clutter",
                       .inSight = inSight,
                       .sources = asset.tables};
    for (const std::size_t index : models) {
        const streaming::Resident& model = *clutter.needs[index];
        const AssetVersion& texture = model.needs.front()->asset->version;
        object.sources.push_back(model.asset->version);
        if (std::ranges::count(object.textures, texture.name, &AssetVersion::name) == 0)
            object.textures.push_back(texture);
    }
    return object;
}

}  // namespace

void addClutter(std::vector<ObjectItem>& items, const streaming::Resident& clutter, const FrameInputs& inputs,
                const View& view, std::span<const Lamp> lamps, ObjectTable& objects) {
    constexpr float kInBakedShadow = 0.7F, kLargestPieceYards = 10;
    const auto* asset = clutter.as<store::ClutterAsset>();
    if (asset == nullptr) return;
    const glm::mat4 relativeFromTile = glm::translate(
        glm::dmat4(1), world::vectorOf(world::tileCorner(asset->tile)) - world::vectorOf(inputs.camera.eye));
    const std::size_t first = items.size();
    Fingerprint inSight{};
    std::set<std::size_t> models;
    for (std::size_t index = 0; index < asset->chunks.size(); ++index) {
        const EyeBox roots = inputs.relative(asset->chunks[index].roots);
        if (roots.distance() > streaming::kClutterReach.value ||
            !view.sees(EyeBox{roots.min - kLargestPieceYards, roots.max + kLargestPieceYards}))
            continue;
        inSight = assets::combine(inSight, asset->decodedChunks[index]);

        BatchLimit limit(inputs.scene.look.clutterDensity);
        ObjectInstance instance{.lighting = LIGHTING_SUN, .lamps = lampsNear(lamps, roots.sphere(), LampCount::Ground)};
        for (const world::ClutterPiece& piece : asset->chunks[index].pieces) {
            const streaming::Resident& resident = *clutter.needs[piece.model];
            const auto* model = resident.as<store::ModelAsset>();
            if (model == nullptr || model->textureCount == 0 || !limit.admit(*resident.needs.front(), model->model))
                continue;
            const glm::mat4 placed = relativeFromTile * piece.tileFromModel();
            const EyeSphere bounds{placed * glm::vec4(model->model.bounds.centre(), 1),
                                   model->model.reachYards * piece.scale};
            if (glm::dot(bounds.centre, inputs.forward) - bounds.radius > CLUTTER_YARDS || !view.sees(bounds)) continue;
            instance.rows = glm::mat3x4(glm::transpose(placed));
            instance.tint = {piece.tint * (piece.isShadowed && inputs.hasBakedShadows() ? kInBakedShadow : 1), 1};
            instance.groundNormal = piece.groundNormal;
            addPiece(items, resident, instance, bounds);
            models.insert(piece.model);
        }
    }
    if (items.size() == first) return;
    const ObjectId id = objects.add([&] { return describeClutter(clutter, inSight, models); });
    for (ObjectItem& item : std::span(items).subspan(first)) item.instance.id = id;
}

}  // namespace skyproof::frame
