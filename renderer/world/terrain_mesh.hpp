// A tile's ground, ready to upload.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "formats/adt.hpp"
#include "world/blend_maps.hpp"
#include "world/box.hpp"
#include "world/rules.hpp"
#include "world/terrain_patterns.hpp"

namespace skyproof::world {

/// X and Y as whole numbers of half cells from the map's centre, which makes neighbouring tiles meet exactly.
struct GridPosition {
    std::int16_t x = 0, y = 0;
    float height = 0;
};

/// `row` and `column` are in half cells from the tile's corner.
GridPosition gridPosition(TileKey tile, int row, int column, float height);

struct TerrainVertex {
    GridPosition position;
    std::array<std::int8_t, 3> normal{};
    Rgb8 colour;
    std::uint8_t column = 0, row = 0;  ///< In half cells from the chunk's corner.
};

struct GroundLayer {
    std::uint32_t texture = 0;  ///< An index into `TerrainMesh::textures`.
    bool unlit = false;
    glm::vec2 repeatsPerSecond{0};
};

struct GroundChunk {
    Box bounds;                                     ///< In world space.
    std::array<float, kDetailLevels> errorYards{};  ///< How far each level of detail strays from the full surface.
    std::uint16_t holes = 0;
    BlendSlot maps;
    std::vector<GroundLayer> layers;
};

struct TerrainMesh {
    std::vector<TerrainVertex> vertices;  ///< 145 for each chunk in turn.
    BlendMaps maps;
    std::vector<GroundChunk> chunks;
    std::vector<std::string> textures;  ///< The textures that some layer uses, in the file's order.

    /// Whether the baked shadow covers a place, given in chunks from the tile's corner.
    bool isShadowed(double row, double column) const;
};

TerrainMesh terrainMesh(const formats::Adt& adt, TileKey tile, formats::TerrainBlend blend = {},
                        Rules rules = Rules::Standard);

}  // namespace skyproof::world
