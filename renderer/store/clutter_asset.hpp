#pragma once

#include <vector>

#include "store/asset.hpp"
#include "world/clutter.hpp"

namespace skyproof::store {

/// The clutter of one tile. Its needs are the models, by `ClutterPiece::model`.
struct ClutterAsset final : Asset {
    TileKey tile;
    std::vector<world::ClutterChunk> chunks;
    std::vector<Fingerprint> decodedChunks;
    std::vector<AssetVersion> tables;
};

}  // namespace skyproof::store
