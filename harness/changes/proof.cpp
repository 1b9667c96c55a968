#include "changes/proof.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "run/console.hpp"
#include "run/heap.hpp"
#include "world/coordinates.hpp"
#include "world/model.hpp"

namespace skyproof::changes {
namespace {

/// For each change, by its index, which pixels are its own.
using Masks = std::map<std::size_t, std::vector<bool>>;

bool matches(const Subject& subject, const DrawnObject& object, const assets::AssetName& objectFile) {
    constexpr double kSamePlaceYards = 0.02;
    const auto standsAt = [&](const WorldPoint& point) {
        return object.placement && glm::length(object.placement->position - point) < kSamePlaceYards;
    };
    const auto isTheFile = [&](const AssetVersion& texture) { return assets::AssetName(texture.name) == subject.file; };
    if (subject.layer.value_or(object.layer) != object.layer) return false;
    if (!subject.positions.empty())
        return objectFile == subject.file && std::ranges::any_of(subject.positions, standsAt);
    return subject.file.empty() || objectFile == subject.file || std::ranges::any_of(object.textures, isTheFile);
}

/// For each object of a capture, the changes whose subject it is.
std::vector<std::vector<std::size_t>> changesByObject(const Capture& capture, const run::RenderInputs& view,
                                                      std::span<const Change> changes) {
    std::vector<assets::AssetName> files(capture.objects.size());
    std::ranges::transform(capture.objects, files.begin(),
                           [](const DrawnObject& object) { return world::modelName(object.asset.name); });

    std::vector<std::vector<std::size_t>> owners(capture.objects.size());
    for (std::size_t index = 0; index < changes.size(); ++index) {
        const Change& change = changes[index];
        if (assets::AssetName(change.map) != assets::AssetName(view.scene.map.folder) || change.sites.empty()) continue;
        if (change.kind == Kind::Light &&
            Yards{glm::length(view.camera.eye - *change.position)} > change.subject.lightReach)
            continue;
        std::set<UniqueId> buildings;
        for (std::size_t i = 0; i < owners.size(); ++i) {
            if (!matches(change.subject, capture.objects[i], files[i])) continue;
            owners[i].push_back(index);
            if (capture.objects[i].layer == Layer::Buildings && files[i] == change.subject.file)
                buildings.insert(*capture.objects[i].uniqueId);
        }
        // A building's own doodads have its id, and are part of it.
        for (std::size_t i = 0; i < owners.size() && !buildings.empty(); ++i) {
            const DrawnObject& object = capture.objects[i];
            if (object.layer == Layer::Doodads && object.uniqueId && buildings.contains(*object.uniqueId))
                owners[i].push_back(index);
        }
    }
    return owners;
}

void addMasks(const Capture& capture, const run::RenderInputs& view, std::span<const Change> changes, Masks& masks) {
    const std::vector owners = changesByObject(capture, view, changes);
    const auto width = std::size_t(view.camera.size.width);
    const auto isOver = [&](const std::set<MapChunk>& chunks, std::size_t pixel) {
        const glm::ivec2 place(pixel % width, pixel / width);
        const glm::ivec2 chunk =
            glm::floor(world::gridOf(view.camera.pointAt(glm::dvec2(place) + 0.5, capture.depth.pixels[pixel])) *
                       double{formats::kTileChunks});
        return capture.depth.pixels[pixel] > 0 && chunks.contains({chunk.x, chunk.y});
    };
    for (std::size_t pixel = 0; pixel < capture.ids.pixels.size(); ++pixel) {
        for (const ObjectId id : {capture.ids.pixels[pixel], capture.solidIds.pixels[pixel]}) {
            for (const std::size_t index : owners[std::size_t(id)]) {
                const std::set<MapChunk>& chunks = changes[index].subject.chunks;
                if (chunks.empty() || isOver(chunks, pixel))
                    masks.try_emplace(index, capture.ids.pixels.size()).first->second[pixel] = true;
            }
        }
    }
}

std::map<std::size_t, int> countDiffering(const Masks& masks, const Image& before, const Image& after,
                                          int leastLevels) {
    std::vector<std::size_t> differing;
    for (std::size_t pixel = 0; pixel < after.pixels.size(); ++pixel) {
        const Rgb8 a = before.pixels[pixel], b = after.pixels[pixel];
        if (std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b)}) >= leastLevels)
            differing.push_back(pixel);
    }
    std::map<std::size_t, int> counts;
    for (const auto& entry : masks) {
        const auto count = std::ranges::count_if(differing, [&](std::size_t pixel) { return entry.second[pixel]; });
        if (count > 0) counts[entry.first] = int(count);
    }
    return counts;
}

/// Draws checkpoints on one side, and frees all that it loaded.
void drawSide(const std::shared_ptr<const World>& world, std::string_view side,
              std::span<const manifest::Checkpoint> checkpoints, ProofOptions& options,
              const std::function<void(std::size_t, run::CapturedCheckpoint)>& take) {
    {
        run::RenderedSource source(world, options.draw, /*withDepth=*/true);
        options.judge.device = source.facts().device;
        options.judge.shaders = source.facts().shaders;
        for (std::size_t i = 0; i < checkpoints.size(); ++i) {
            run::showProgress(fmt::format("Drawing {} {} the change ({} of {})", checkpoints[i].name, side, i + 1,
                                          checkpoints.size()));
            run::CapturedCheckpoint captured(checkpoints[i]);
            source.capture(checkpoints[i], captured, options.judge.out);
            if (captured.arriving.valid()) captured.capture = captured.arriving.get();
            take(i, std::move(captured));
        }
    }
    world->dropCaches();
    run::trimHeap();
    run::showProgress("");
}

}  // namespace

void drawPairs(const Revisions& revisions, std::span<const manifest::Checkpoint> checkpoints,
               std::span<const Change> changes, ProofOptions& options,
               const std::function<void(std::size_t, DrawnPair)>& take) {
    constexpr std::size_t kBatch = 64;  // Its pictures from before wait in memory.
    for (const World* world : {&revisions.before(), &revisions.after()}) world->dropCaches();
    for (std::size_t first = 0; first < checkpoints.size(); first += kBatch) {
        const std::span batch = checkpoints.subspan(first, std::min(kBatch, checkpoints.size() - first));
        std::vector<std::optional<run::Golden>> goldens(batch.size());
        std::vector<Masks> masks(batch.size());
        drawSide(revisions.worlds().before, "before", batch, options,
                 [&](std::size_t i, run::CapturedCheckpoint captured) {
                     if (!captured.capture) return;
                     addMasks(*captured.capture, *captured.view, changes, masks[i]);
                     const run::Inventory inventory(*captured.capture);
                     goldens[i] = {captured.capture->image, options.judge.recordFor(captured, &inventory)};
                 });
        drawSide(revisions.worlds().after, "after", batch, options,
                 [&](std::size_t i, run::CapturedCheckpoint captured) {
                     DrawnPair pair{std::move(goldens[i]), std::move(captured)};
                     if (const std::optional<Capture>& capture = pair.after.capture) {
                         addMasks(*capture, *pair.after.view, changes, masks[i]);
                         pair.differingPixels =
                             countDiffering(masks[i], pair.before ? pair.before->image : Image(capture->image.size),
                                            capture->image, options.leastLevels);
                     }
                     take(first + i, std::move(pair));
                 });
    }
}

}  // namespace skyproof::changes
