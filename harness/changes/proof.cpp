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
    return subject.file.empty() || objectFile == subject.file || std::ranges::any_of(object.textures, isTheFile) ||
           std::ranges::any_of(object.sources, isTheFile);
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

/// The chunk that each pixel's surface lies over. The sky lies over none.
Raster<MapChunk> chunksUnder(const Capture& capture, const Camera& camera) {
    Raster<MapChunk> chunks(camera.size, {-1, -1});
    const auto chunkAt = [&](double x, int y, double depth) {
        return world::gridOf(camera.pointAt({x, y + 0.5}, depth)) * double{formats::kTileChunks};
    };
    for (int y = 0; y < camera.size.height; ++y) {
        // Along a row, the place is bilinear in the column and the depth.
        const glm::dmat2 near(chunkAt(0.5, y, 1), chunkAt(1.5, y, 1)),
            perYard = glm::dmat2(chunkAt(0.5, y, 2), chunkAt(1.5, y, 2)) - near;
        for (int x = 0; x < camera.size.width; ++x) {
            const double depth = capture.depth.at(x, y);
            const glm::ivec2 chunk = (near + perYard * (depth - 1)) * glm::dvec2(1 - x, x);
            if (depth > 0) chunks.at(x, y) = {chunk.x, chunk.y};
        }
    }
    return chunks;
}

void addMasks(const Capture& capture, const run::RenderInputs& view, std::span<const Change> changes, Masks& masks) {
    const std::vector owners = changesByObject(capture, view, changes);
    const Raster<MapChunk> chunks = chunksUnder(capture, view.camera);
    for (const Raster<ObjectId>* ids : {&capture.ids, &capture.solidIds}) {
        // A run of pixels that show one object over one chunk has the same owners throughout.
        for (std::size_t first = 0, end = 0; first < ids->pixels.size(); first = end) {
            while (end < ids->pixels.size() && ids->pixels[end] == ids->pixels[first] &&
                   chunks.pixels[end] == chunks.pixels[first])
                ++end;
            for (const std::size_t index : owners[std::size_t(ids->pixels[first])]) {
                const std::set<MapChunk>& wanted = changes[index].subject.chunks;
                if (!wanted.empty() && !wanted.contains(chunks.pixels[first])) continue;
                std::vector<bool>& mask = masks.try_emplace(index, ids->pixels.size()).first->second;
                std::fill_n(mask.begin() + std::ptrdiff_t(first), end - first, true);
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
    constexpr double kSameRegionYards = 2 * world::kTileYards;
    std::optional<run::RenderedSource> source;
    const auto release = [&] {
        source.reset();
        world->dropCaches();
        run::trimHeap();
    };
    WorldPoint region;
    for (std::size_t i = 0; i < checkpoints.size(); ++i) {
        run::showProgress(
            fmt::format("Drawing {} {} the change ({} of {})", checkpoints[i].name, side, i + 1, checkpoints.size()));
        // Captures never shrink the pools, and another region needs other shapes of texture, so it gets a new renderer.
        if (!source || glm::length(checkpoints[i].position - region) > kSameRegionYards) {
            release();
            region = checkpoints[i].position;
            options.judge.device = source.emplace(world, options.draw, /*withDepth=*/true).facts().device;
        }
        run::CapturedCheckpoint captured(checkpoints[i]);
        source->capture(checkpoints[i], captured, options.judge.out);
        if (captured.arriving.valid()) captured.capture = captured.arriving.get();
        take(i, std::move(captured));
    }
    release();
    run::showProgress("");
}

}  // namespace

void drawPairs(const Revisions& revisions, std::span<const manifest::Checkpoint> checkpoints,
               std::span<const Change> changes, ProofOptions& options,
               const std::function<void(std::size_t, DrawnPair)>& take) {
    constexpr std::size_t kBatch = 48;  // A batch's "before" pictures wait in memory until its "after" is drawn.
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
