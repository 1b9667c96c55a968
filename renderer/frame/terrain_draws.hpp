// Which chunks of ground a frame draws, and in how much detail.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "frame/draw_command.hpp"
#include "frame/frame_inputs.hpp"
#include "frame/lamps.hpp"
#include "frame/object_table.hpp"
#include "store/tile_asset.hpp"
#include "streaming/resident.hpp"

namespace skyproof::frame {

/// A chunk's own values: the instance attributes of terrain.vert.
struct TerrainInstance {
    std::array<std::uint8_t, 4> textureLayers{};
    std::array<std::uint8_t, 4> unlit{};
    std::uint32_t mapLayer = 0;
    std::array<std::uint8_t, 4> mapChannels{};
    glm::vec4 scrollS{0}, scrollT{0};
    std::array<std::uint8_t, 4> glossy{};  ///< Whether each texture's alpha is a specular mask.
    LampSet lamps{};
};

/// The shader variant for scrolling or unlit layers. Variants 0 to 4 just blend that many textures.
inline constexpr int kTerrainEffectsVariant = 5;

/// Chunks of one tile that share a draw call.
struct TerrainBatch {
    int variant = 0;
    std::array<streaming::PageId, 4> texturePages{};
    streaming::PageId vertexPage{}, mapPage{};
    formats::TerrainBlend blend{};
    ObjectId id{};
    std::vector<DrawCommand> commands;  ///< Ranges in the indices of world::TerrainPatterns.
};

struct TerrainDraws {
    std::vector<TerrainInstance> instances;
    std::vector<TerrainBatch> batches;
    std::vector<EyeBox> boxes;  ///< One for each instance.
};

/// The coarsest level of detail that looks like the full surface at that distance.
int detailLevel(const world::GroundChunk& chunk, float distanceYards, const Quality& quality);

/// Each chunk's level and edges, given the levels of a tile's chunks row by row. A tile's border is always at full
/// detail, so that it meets the next tile without knowing anything of it.
world::ChunkDetail chunkDetail(std::span<const int> levels, int index);

void addTerrain(TerrainDraws& draws, const streaming::Resident& tile, const FrameInputs& inputs, const View& view,
                ObjectTable& objects, std::span<const Lamp> lamps = {});

}  // namespace skyproof::frame
