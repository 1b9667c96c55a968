// Decodes the asset that a key names.
#pragma once

#include "assets/loader.hpp"
#include "store/asset.hpp"

namespace skyproof::store {

/// Reads and decodes on the calling thread. Problems with the files are recorded in the asset, not thrown.
AssetPtr decodeAsset(const assets::FileSystem& files, const AssetKey& key);

// One decoder for each kind of key. Each returns null if there is no usable data.
std::unique_ptr<Asset> decode(assets::Loader& loader, const TextureKey& key);
std::unique_ptr<Asset> decode(assets::Loader& loader, const LiquidKey& key);
std::unique_ptr<Asset> decode(assets::Loader& loader, const TileAssetKey& key);
std::unique_ptr<Asset> decode(assets::Loader& loader, const HorizonKey& key);
std::unique_ptr<Asset> decode(assets::Loader& loader, const ModelKey& key);
std::unique_ptr<Asset> decode(assets::Loader& loader, const BuildingKey& key);
std::unique_ptr<Asset> decode(assets::Loader& loader, const WdtKey& key);
std::unique_ptr<Asset> decode(assets::Loader& loader, Table table);
std::unique_ptr<Asset> decode(assets::Loader& loader, const ClutterKey& key);
std::unique_ptr<Asset> decode(assets::Loader& loader, const DbcKey& key);
std::unique_ptr<Asset> decode(assets::Loader& loader, const StockArtKey& key);

}  // namespace skyproof::store
