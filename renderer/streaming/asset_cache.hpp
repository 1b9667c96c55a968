#pragma once

#include <list>
#include <map>

#include "streaming/asset.hpp"

namespace skyproof::streaming {

/// Decoded assets that have left the GPU, up to a number of bytes. The longest unused go first.
class AssetCache {
public:
    explicit AssetCache(std::size_t capacityBytes) : capacityBytes_(capacityBytes) {}

    void put(const AssetKey& key, AssetPtr asset);
    /// Removes an asset and gives it back, or gives null.
    AssetPtr take(const AssetKey& key);
    void clear() { *this = AssetCache(capacityBytes_); }

    std::size_t bytes() const { return bytes_; }
    std::size_t capacityBytes() const { return capacityBytes_; }
    std::size_t hits() const { return hits_; }
    std::size_t misses() const { return misses_; }

private:
    using Items = std::list<std::pair<AssetKey, AssetPtr>>;

    AssetPtr remove(const AssetKey& key);

    std::size_t capacityBytes_, bytes_ = 0, hits_ = 0, misses_ = 0;
    Items oldestFirst_;
    std::map<AssetKey, Items::iterator> places_;
};

}  // namespace skyproof::streaming
