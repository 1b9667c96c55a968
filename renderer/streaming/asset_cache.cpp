#include "streaming/asset_cache.hpp"

namespace skyproof::streaming {

void AssetCache::noteInUse(const Asset& asset) {
    inUseBytes_ += asset.memoryBytes();
    peakInUseBytes_ = std::max(peakInUseBytes_, inUseBytes_);
    trim();
}

void AssetCache::put(const AssetKey& key, AssetPtr asset) {
    inUseBytes_ -= asset->memoryBytes();
    bytes_ += asset->memoryBytes();
    places_[key] = oldestFirst_.emplace(oldestFirst_.end(), key, std::move(asset));
}

void AssetCache::trim() {
    while (bytes_ > capacityBytes()) remove(oldestFirst_.front().first);
}

AssetPtr AssetCache::take(const AssetKey& key) {
    AssetPtr asset = remove(key);
    ++(asset ? hits_ : misses_);
    return asset;
}

AssetPtr AssetCache::remove(const AssetKey& key) {
    const auto place = places_.extract(key);
    if (!place) return nullptr;
    AssetPtr asset = std::move(place.mapped()->second);
    oldestFirst_.erase(place.mapped());
    bytes_ -= asset->memoryBytes();
    return asset;
}

}  // namespace skyproof::streaming
