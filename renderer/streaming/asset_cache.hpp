#pragma once

#include <list>
#include <map>

#include "streaming/asset.hpp"

namespace skyproof::streaming {

/// Decoded assets that have left the GPU. The longest unused go first.
///
/// Besides its own allowance it may fill the room that assets in use have given up since their peak. So unloading a
/// world keeps all of it for a warm load, while a long flight needs no more memory than a short one.
class AssetCache {
public:
    explicit AssetCache(std::size_t allowanceBytes) : allowanceBytes_(allowanceBytes) {}

    /// Removes an asset and gives it back, or gives null.
    AssetPtr take(const AssetKey& key);
    /// Counts an asset as in use, from now until it is `put` here.
    void noteInUse(const Asset& asset);
    void put(const AssetKey& key, AssetPtr asset);
    /// While nothing is in use.
    void clear() { *this = AssetCache(allowanceBytes_); }

    std::size_t bytes() const { return bytes_; }
    std::size_t capacityBytes() const { return allowanceBytes_ + peakInUseBytes_ - inUseBytes_; }
    std::size_t hits() const { return hits_; }
    std::size_t misses() const { return misses_; }

private:
    using Items = std::list<std::pair<AssetKey, AssetPtr>>;

    AssetPtr remove(const AssetKey& key);
    void trim();

    std::size_t allowanceBytes_, bytes_ = 0, inUseBytes_ = 0, peakInUseBytes_ = 0;
    std::size_t hits_ = 0, misses_ = 0;
    Items oldestFirst_;
    std::map<AssetKey, Items::iterator> places_;
};

}  // namespace skyproof::streaming
