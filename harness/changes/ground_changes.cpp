// Compares a map's tiles chunk by chunk, and joins neighbouring differences into patches.
#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "changes/chunk_difference.hpp"
#include "changes/map_revision.hpp"
#include "compare/parallel.hpp"
#include "world/map_files.hpp"

namespace skyproof::changes {
namespace {

using formats::kTileChunks;
using ChunkDifferences = std::map<std::pair<Kind, MapChunk>, ChunkDifference>;

MapChunk mapChunkOf(TileKey tile, int index) {
    return {tile.x * kTileChunks + index % kTileChunks, tile.y * kTileChunks + index / kTileChunks};
}

glm::dvec3 cornerOf(MapChunk chunk) {
    return world::vectorOf(world::worldFromGrid(glm::dvec2(chunk.column, chunk.row) / double{kTileChunks}));
}

Change tileChange(const MapRevision& side, TileKey tile, Kind kind, std::string_view words) {
    Change change{.layer = Layer::Terrain,
                  .kind = kind,
                  .asset = world::adtName(side.map(), tile).spelling(),
                  .sentence = fmt::format("tile {},{} {}", tile.x, tile.y, words)};
    float top = 0;
    if (const std::optional adt = side.parse(tile, {.heights = true, .liquids = true})) {
        const formats::TerrainChunk& middle = adt->chunk(kTileChunks / 2, kTileChunks / 2);
        top = middle.heights.front();
        for (const formats::LiquidPatch& patch : middle.liquids) top = std::max(top, patch.heights.front());
    }
    change.position = world::worldFromGrid({tile.x + 0.5, tile.y + 0.5}) + glm::dvec3(0, 0, top);
    const glm::dvec3 half(world::kTileYards / 2, world::kTileYards / 2, 0);
    change.sites = {{world::vectorOf(*change.position) - half, world::vectorOf(*change.position) + half}};
    for (int index = 0; index < int(formats::kChunksPerTile); ++index)
        change.subject.chunks.insert(mapChunkOf(tile, index));
    return change;
}

struct TileComparison {
    ChunkDifferences differences;
    std::optional<Change> whole;  ///< Set if the tile is damaged on either side.
};

TileComparison compareTile(const MapRevisions& maps, TileKey tile) {
    constexpr formats::AdtParts kGround{.heights = true, .paint = true, .liquids = true};
    const std::optional before = maps.before.parse(tile, kGround), after = maps.after.parse(tile, kGround);
    if (!after) return {.whole = tileChange(maps.before, tile, before ? Kind::Gone : Kind::File, "is damaged")};
    if (!before) return {.whole = tileChange(maps.after, tile, Kind::New, "is no longer damaged")};

    const auto blendOf = [](const MapRevision& side) {
        return side.wdt() ? side.wdt()->blend : formats::TerrainBlend::Painted;
    };
    TileComparison result;
    for (int index = 0; index < int(formats::kChunksPerTile); ++index) {
        const MapChunk chunk = mapChunkOf(tile, index);
        for (ChunkDifference& difference : differencesOf({*before, before->chunks[index], blendOf(maps.before)},
                                                         {*after, after->chunks[index], blendOf(maps.after)})) {
            difference.peak += cornerOf(chunk);
            difference.bounds = difference.bounds.moved(cornerOf(chunk));
            result.differences.emplace(std::pair(difference.kind, chunk), std::move(difference));
        }
    }
    return result;
}

/// Takes out the first difference and all of its kind that touch it, through any chain of neighbours.
ChunkDifference takePatch(ChunkDifferences& differences, std::set<MapChunk>& chunks) {
    ChunkDifference patch{differences.begin()->first.first};
    for (std::vector pending{differences.begin()->first.second}; !pending.empty();) {
        const MapChunk chunk = pending.back();
        pending.pop_back();
        const auto found = differences.extract({patch.kind, chunk});
        if (found.empty()) continue;
        const ChunkDifference& part = found.mapped();
        for (const std::string_view verb : part.verbs) patch.add(part.peak, part.largest, verb);
        patch.bounds.include(part.bounds);
        chunks.insert(chunk);
        for (int i = 0; i < 9; ++i) pending.push_back({chunk.column + i % 3 - 1, chunk.row + i / 3 - 1});
    }
    return patch;
}

Change patchChange(const Map& map, const ChunkDifference& patch, std::set<MapChunk> chunks) {
    constexpr double kWidestSiteYards = 80, kNarrowSiteYards = 12;
    const Layer layer = patch.kind == Kind::Liquid ? Layer::Liquids : Layer::Terrain;
    const bool hasRise = patch.verbs.count("raised") + patch.verbs.count("lowered") == patch.verbs.size();
    const std::string verbs = patch.verbs.size() > 2 ? "reworked" : fmt::format("{}", fmt::join(patch.verbs, " and "));
    const glm::dvec3 margin(world::kCellYards, world::kCellYards, 0), size = patch.bounds.size() + margin;
    Change change{
        .layer = layer,
        .kind = patch.kind,
        .asset = world::adtName(map, world::tileOf(world::pointAt(patch.peak))).spelling(),
        .position = world::pointAt(patch.peak),
        .sentence = fmt::format(
            "{} {}{} over {:.0f} by {:.0f} yards", layer == Layer::Liquids ? "liquid" : "ground", verbs,
            hasRise && patch.largest > 0 ? fmt::format(", by up to {:.2f} yards,", patch.largest) : "", size.x, size.y),
        .subject = {.layer = layer, .chunks = std::move(chunks)}};
    if (patch.kind == Kind::File) {
        change.why = "an area id does not show in a picture";
        return change;
    }
    for (const double yards : {kWidestSiteYards, kNarrowSiteYards}) {
        const glm::dvec3 reach(yards / 2, yards / 2, yards);
        change.sites.push_back({glm::max(patch.bounds.min - margin, patch.peak - reach),
                                glm::min(patch.bounds.max + margin, patch.peak + reach)});
    }
    return change;
}

}  // namespace

std::vector<Change> groundChanges(const MapRevisions& maps, const Revisions& revisions) {
    std::vector<Change> changes;
    std::vector<TileKey> edited;
    const bool layoutDiffers =
        revisions.differs(world::wdtName(maps.after.map())) &&
        (!maps.before.wdt() || !maps.after.wdt() || maps.before.wdt()->blend != maps.after.wdt()->blend);
    for (const TileKey tile : maps.before.tiles()) {
        if (!maps.after.tiles().contains(tile)) {
            changes.push_back(tileChange(maps.before, tile, Kind::Gone, "is gone"));
        } else if (layoutDiffers || revisions.differs(world::adtName(maps.after.map(), tile))) {
            edited.push_back(tile);
        }
    }
    for (const TileKey tile : maps.after.tiles()) {
        if (!maps.before.tiles().contains(tile)) changes.push_back(tileChange(maps.after, tile, Kind::New, "is new"));
    }

    std::vector<TileComparison> comparisons(edited.size());
    compare::forEachIndex(edited.size(), [&](std::size_t i) { comparisons[i] = compareTile(maps, edited[i]); });
    ChunkDifferences differences;
    for (TileComparison& comparison : comparisons) {
        if (comparison.whole) changes.push_back(std::move(*comparison.whole));
        differences.merge(comparison.differences);
    }
    while (!differences.empty()) {
        std::set<MapChunk> chunks;
        const ChunkDifference patch = takePatch(differences, chunks);
        changes.push_back(patchChange(maps.after.map(), patch, std::move(chunks)));
    }
    return changes;
}

}  // namespace skyproof::changes
