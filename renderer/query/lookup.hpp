#pragma once

#include <functional>
#include <map>

#include "store/tile_asset.hpp"

namespace skyproof::query {

/// The assets that one query reads. It keeps each of them for as long as it lives.
class Lookup {
public:
    /// It may give null for an asset that is not there yet, which the query then does without.
    using Fetch = std::function<store::AssetPtr(const store::AssetKey&)>;

    Lookup(Fetch fetch, bool allowsDamage) : fetch_(std::move(fetch)), allowsDamage_(allowsDamage) {}

    /// Null only if it is not there yet. Throws DataError for a damaged file, unless that is allowed.
    const store::Asset* asset(const store::AssetKey& key);

    /// Null too if the file is absent or damaged.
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
    /// Null too where the map has no such tile, and if no part is asked for.
    const store::TileAsset* tile(const Map& map, TileKey key, formats::AdtParts parts);

private:
    Fetch fetch_;
    bool allowsDamage_;
    std::map<store::AssetKey, store::AssetPtr> held_;
};

}  // namespace skyproof::query
