#pragma once

#include "store/asset.hpp"
#include "world/terrain_mesh.hpp"

namespace skyproof::store {

/// A WDL: the whole map's distant ground.
struct HorizonAsset final : Asset {
    struct Tile {
        world::Box bounds;  ///< In world space.
        std::uint32_t firstVertex = 0;
        world::IndexRange indices;
        Fingerprint decoded{};
    };

    std::vector<Tile> tiles;
    std::vector<world::GridPosition> vertices;
    std::vector<std::uint16_t> indices;
    std::size_t vertexPart = 0, indexPart = 0;
};

}  // namespace skyproof::store
