#pragma once

#include <functional>
#include <map>

#include "store/tile_asset.hpp"

namespace skyproof::query {

/// Fetches the assets that one query reads, and keeps them alive for its own lifetime.
class Lookup {
public:
    /// Fetches an asset. It may return null for one that is not decoded yet, which the query then skips.
    using Fetch = std::function<store::AssetPtr(const store::AssetKey&)>;

    Lookup(Fetch fetch, bool allowsDamage) : fetch_(std::move(fetch)), allowsDamage_(allowsDamage) {}

    /// Null only if the asset is not decoded yet. Throws DataError for a damaged file, unless damage is allowed.
    const store::Asset* asset(const store::AssetKey& key);

    /// Like `asset`, but also null if the file is absent or damaged.
    template <typename Kind>
    const Kind* find(const store::AssetKey& key) {
        const store::Asset* found = asset(key);
        return found != nullptr ? found->as<Kind>() : nullptr;
    }

    template <typename Value>
    const Value* value(const store::AssetKey& key) {
        const auto* found = find<store::ValueAsset<Value>>(key);
        return found != nullptr ? &found->value : nullptr;
    }

    const formats::Wdt* wdt(const Map& map);
    /// Like `find`, but also null if the map has no such tile or `parts` is empty.
    const store::TileAsset* tile(const Map& map, TileKey key, store::Content parts);

private:
    Fetch fetch_;
    bool allowsDamage_;
    std::map<store::AssetKey, store::AssetPtr> held_;
};

}  // namespace skyproof::query
