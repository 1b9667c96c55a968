#pragma once

#include <optional>

#include "store/asset.hpp"
#include "store/liquid_asset.hpp"
#include "store/object_assets.hpp"
#include "world/terrain_mesh.hpp"

namespace skyproof::store {

/// The room for a tile's blend maps, one layer each. OpenGL 3.3 promises just this many layers.
inline constexpr TextureShape kBlendMapShape{
    {formats::kCoverageSide, formats::kCoverageSide}, 1, formats::kChunksPerTile};

/// An ADT, with only the parts that its key asks for.
struct TileAsset final : Asset {
    struct Ground {
        world::TerrainMesh mesh;
        formats::TerrainBlend blend{};
        Fingerprint content{};
        std::vector<Fingerprint> decodedChunks;
        std::size_t firstTextureNeed = 0;  ///< The mesh's textures follow one another from here.
        std::size_t vertexPart = 0, mapPart = 0;
    };

    TileKey tile;
    formats::Adt outline;  ///< The file without its ground's textures, for queries.
    std::optional<Ground> ground;
    std::vector<LiquidSurface> liquids;  ///< In world space.
    PlacedObjects doodads, buildings;
};

}  // namespace skyproof::store
