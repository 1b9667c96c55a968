#include "frame/terrain_draws.hpp"

#include <algorithm>
#include <set>
#include <tuple>

#include "assets/fingerprint.hpp"

namespace skyproof::frame {

namespace {

using streaming::Resident;
using Ground = store::TileAsset::Ground;

struct VisibleChunk {
    int variant = 0;
    std::array<std::uint32_t, 4> textures{};
    float distance = 0;
    int index = 0;

    /// Sorts chunks with the same textures together, since only consecutive chunks can share a draw call.
    friend auto operator<=>(const VisibleChunk&, const VisibleChunk&) = default;
};

VisibleChunk describeChunk(const world::GroundChunk& chunk, int index, float distance, bool showsTextures) {
    VisibleChunk visible{.distance = distance, .index = index};
    if (!showsTextures) return visible;

    const bool hasEffects = std::ranges::any_of(chunk.layers, [](const world::GroundLayer& layer) {
        return layer.unlit || layer.repeatsPerSecond != glm::vec2(0);
    });
    visible.variant = hasEffects ? kTerrainEffectsVariant : int(chunk.layers.size());
    for (std::size_t i = 0; i < chunk.layers.size(); ++i) visible.textures[i] = chunk.layers[i].texture;
    return visible;
}

DrawnObject describeGround(const Resident& tile, const store::TileAsset& asset,
                           const std::vector<VisibleChunk>& visible) {
    const Ground& ground = *asset.ground;
    const Fingerprint decoded =
        assets::combine(Fingerprint(ground.blend), assets::fingerprint(std::as_bytes(std::span(ground.decodedChunks))));
    DrawnObject object{.layer = Layer::Terrain,
                       .asset = {asset.version.name, ground.content, decoded},
                       .tile = asset.tile,
                       .program = "terrain",
                       .inSight = Fingerprint(ground.blend)};

    std::set<int> chunks;
    std::set<std::uint32_t> textures;
    for (const VisibleChunk& chunk : visible) {
        chunks.insert(chunk.index);
        if (chunk.variant == 0) continue;
        for (const world::GroundLayer& layer : ground.mesh.chunks[chunk.index].layers) {
            textures.insert(layer.texture);
            object.animates |= layer.repeatsPerSecond != glm::vec2(0);
        }
    }
    for (const int chunk : chunks) object.inSight = assets::combine(*object.inSight, ground.decodedChunks[chunk]);
    for (const std::uint32_t texture : textures)
        object.textures.push_back(tile.needs[ground.firstTextureNeed + texture]->asset->version);
    return object;
}

/// Adds the chunk's instance, and gives a batch, with no commands, that could draw it.
TerrainBatch addInstance(TerrainDraws& draws, const VisibleChunk& visible, const Resident& tile, const Ground& ground,
                         GameTime time) {
    const world::GroundChunk& chunk = ground.mesh.chunks[visible.index];
    const streaming::Location maps = visible.variant > 0 ? tile.part(ground.mapPart) : streaming::Location{};
    TerrainBatch batch{visible.variant, {}, tile.part(ground.vertexPart).page, maps.page, ground.blend};
    TerrainInstance& instance = draws.instances.emplace_back(
        TerrainInstance{.mapLayer = maps.first + chunk.maps.image, .mapChannels = chunk.maps.channels});

    for (int slot = 0; slot < std::min(visible.variant, 4); ++slot) {
        // The effects variant always samples four textures. Layers that the chunk lacks have zero weight.
        const world::GroundLayer& layer = chunk.layers[slot < std::ssize(chunk.layers) ? slot : 0];
        const streaming::Location texture = tile.needs[ground.firstTextureNeed + layer.texture]->part();
        const glm::dvec2 scroll = glm::fract(glm::dvec2(layer.repeatsPerSecond) * time.value);
        batch.texturePages[slot] = texture.page;
        instance.textureLayers[slot] = std::uint8_t(texture.first);
        instance.unlit[slot] = std::uint8_t(layer.unlit);
        instance.glossy[slot] = std::uint8_t(ground.hasHighlight[layer.texture]);
        instance.scrollS[slot] = float(scroll.x);
        instance.scrollT[slot] = float(scroll.y);
    }
    return batch;
}

}  // namespace

int detailLevel(const world::GroundChunk& chunk, float distanceYards, const Quality& quality) {
    // The height error allowed at the full-detail distance. Beyond it, the same angular error is allowed.
    constexpr float kErrorYards = 0.45F;
    const auto farness = float(Yards{distanceYards} / quality.terrainDetailDistance);
    // Lighting is per vertex, so even flat ground drops at most one level each time the distance doubles.
    int level = chunk.holes != 0 ? world::kCoarsestLevelWithHoles : world::kDetailLevels - 1;
    while (level > 0 && (farness <= float(1 << (level - 1)) || chunk.errorYards[level] > kErrorYards * farness))
        --level;
    return level;
}

world::ChunkDetail chunkDetail(std::span<const int> levels, int index) {
    constexpr int kSide = formats::kTileChunks;
    const auto edgeTowards = [&](int south, int east) {
        const int row = index / kSide + south, column = index % kSide + east;
        const bool inTile = row >= 0 && row < kSide && column >= 0 && column < kSide;
        return inTile ? std::min(levels[index], levels[row * kSide + column]) : 0;
    };
    return {levels[index], {edgeTowards(0, -1), edgeTowards(1, 0), edgeTowards(0, 1), edgeTowards(-1, 0)}};
}

void addTerrain(TerrainDraws& draws, const Resident& tile, const FrameInputs& inputs, const View& view,
                ObjectTable& objects, std::span<const Lamp> lamps) {
    const auto* asset = tile.as<store::TileAsset>();
    if (asset == nullptr || !asset->ground) return;
    const Ground& ground = *asset->ground;

    std::array<int, formats::kChunksPerTile> levels{};
    std::vector<VisibleChunk> visible;
    for (int index = 0; index < std::ssize(levels); ++index) {
        const world::GroundChunk& chunk = ground.mesh.chunks[index];
        const EyeBox box = inputs.relative(chunk.bounds);
        levels[index] = inputs.camera.orthographicYards ? 0 : detailLevel(chunk, box.distance(), inputs.scene.quality);
        if (!inputs.isVisible(box, view)) continue;
        const bool showsTextures = view.purpose == View::Purpose::Picture && !inputs.isLostInFog(box);
        visible.push_back(describeChunk(chunk, index, box.distance(), showsTextures));
    }
    if (visible.empty()) return;
    std::ranges::sort(visible, std::less{});

    const ObjectId id = objects.addPartOf(&ground, [&] { return describeGround(tile, *asset, visible); });
    const auto bindingsOf = [](const TerrainBatch& batch) {
        return std::tie(batch.id, batch.variant, batch.texturePages);
    };
    for (const VisibleChunk& chunk : visible) {
        TerrainBatch batch = addInstance(draws, chunk, tile, ground, inputs.sky.gameTime);
        batch.id = id;
        const EyeSphere bounds =
            draws.boxes.emplace_back(inputs.relative(ground.mesh.chunks[chunk.index].bounds)).sphere();
        draws.instances.back().lamps = lampsNear(lamps, bounds, LampCount::Ground);
        if (draws.batches.empty() || bindingsOf(draws.batches.back()) != bindingsOf(batch))
            draws.batches.push_back(std::move(batch));

        DrawCommand command{
            .baseVertex = tile.part(ground.vertexPart).first + std::uint32_t(chunk.index * formats::kChunkVertices),
            .baseInstance = std::uint32_t(draws.instances.size() - 1)};
        world::TerrainPatterns::shared().forEachRange(
            chunkDetail(levels, chunk.index), ground.mesh.chunks[chunk.index].holes, [&](world::IndexRange range) {
                command.firstIndex = range.first;
                command.indexCount = range.count;
                draws.batches.back().commands.push_back(command);
            });
    }
}

}  // namespace skyproof::frame
