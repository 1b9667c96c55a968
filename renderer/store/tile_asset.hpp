#pragma once

#include <optional>

#include "store/asset.hpp"
#include "store/liquid_asset.hpp"
#include "store/object_assets.hpp"
#include "world/terrain_mesh.hpp"

namespace skyproof::store {

/// The shape of a tile's blend maps. At worst each of the 256 chunks needs a layer of its own, and 256 is the most
/// layers that OpenGL 3.3 guarantees.
constexpr TextureShape blendMapShape(formats::TerrainBlend blend) {
    return {.size = {formats::kCoverageSide, formats::kCoverageSide},
            .layers = formats::kChunksPerTile,
            .format = blend == formats::TerrainBlend::Painted ? TexelFormat::Bgra4 : TexelFormat::Rgba8};
}

/// An ADT, with only the parts that its key asks for.
struct TileAsset final : Asset {
    struct Ground {
        world::TerrainMesh mesh;
        formats::TerrainBlend blend{};
        Fingerprint content{};
        std::vector<Fingerprint> decodedChunks;
        std::size_t firstTextureNeed = 0;  ///< The index in `needs` of the first of the mesh's textures.
        std::size_t vertexPart = 0, mapPart = 0;
        std::vector<bool> hasHighlight;  ///< For each of the mesh's textures, whether its alpha is a specular mask.
    };

    TileKey tile;
    formats::Adt outline;  ///< The parsed ADT without its texture layers, for queries.
    std::optional<Ground> ground;
    std::vector<LiquidSurface> liquids;  ///< In world space.
    PlacedObjects doodads, buildings;
};

}  // namespace skyproof::store
