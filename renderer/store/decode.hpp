// From keys to assets.
#pragma once

#include "assets/loader.hpp"
#include "store/asset.hpp"

namespace skyproof::store {

/// Reads and decodes on the calling thread. What is wrong with the files is not thrown, but is in the asset.
AssetPtr decodeAsset(const assets::FileSystem& files, const AssetKey& key);

// The decoder of each kind. Each gives null if it has nothing to make an asset of.
std::unique_ptr<Asset> decode(assets::Loader& loader, const TextureKey& key);
std::unique_ptr<Asset> decode(assets::Loader& loader, const LiquidKey& key);
std::unique_ptr<Asset> decode(assets::Loader& loader, const TileAssetKey& key);
std::unique_ptr<Asset> decode(assets::Loader& loader, const HorizonKey& key);
std::unique_ptr<Asset> decode(assets::Loader& loader, const ModelKey& key);
std::unique_ptr<Asset> decode(assets::Loader& loader, const BuildingKey& key);
std::unique_ptr<Asset> decode(assets::Loader& loader, const WdtKey& key);
std::unique_ptr<Asset> decode(assets::Loader& loader, Table table);

}  // namespace skyproof::store
