#include "query/lookup.hpp"

#include "world/map_files.hpp"

namespace skyproof::query {

const store::Asset* Lookup::asset(const store::AssetKey& key) {
    if (const auto known = held_.find(key); known != held_.end()) return known->second.get();

    store::AssetPtr fetched = fetch_(key);
    const Problem* damage = fetched && !allowsDamage_ ? fetched->damage() : nullptr;
    if (damage != nullptr) throw DataError(damage->file, damage->message);
    return held_.emplace(key, std::move(fetched)).first->second.get();
}

const formats::Wdt* Lookup::wdt(const Map& map) {
    return value<formats::Wdt>(store::WdtKey{world::wdtName(map)});
}

const store::TileAsset* Lookup::tile(const Map& map, TileKey key, store::Content parts) {
    const formats::Wdt* layout = wdt(map);
    if (layout == nullptr || !layout->has(key) || parts.isEmpty()) return nullptr;
    return find<store::TileAsset>(store::tileKey(map, key, layout->blend, parts));
}

}  // namespace skyproof::query
