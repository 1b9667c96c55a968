#include "streaming/preloader.hpp"

#include <set>

#include "assets/timeout.hpp"
#include "streaming/planner.hpp"

namespace skyproof::streaming {
namespace {

/// Keeps an asset and all that it needs in use, so that the store evicts none of them.
struct HeldAssets final : store::Asset {
    std::set<AssetKey> keys;
    std::vector<AssetPtr> assets;

    void hold(const store::AssetStore& store, const AssetKey& key) {
        if (!keys.insert(key).second) return;
        const store::Asset& asset = *assets.emplace_back(store.getUntimed(key));
        for (const AssetKey& need : asset.needs) hold(store, need);
    }
};

}  // namespace

Preloader::Preloader(const store::AssetStore& store)
    : worker_(1, [store](const AssetKey& key) {
          auto held = std::make_shared<HeldAssets>();
          held->hold(store, key);
          return held;
      }) {}

void Preloader::start(const formats::Wdt& wdt, const Scene& scene, const Focus& focus) {
    jobs_.clear();
    const store::Content parts = store::partsShownBy(scene);
    if (parts.isEmpty()) return;
    for (const TileKey tile : planTiles(wdt, focus, Policy::of(scene.quality)).drawn)
        jobs_.push_back(worker_.submit(store::tileKey(scene.map, tile, wdt.blend, parts)));
}

void Preloader::stop(Milliseconds timeout) {
    jobs_.clear();
    if (const std::optional stuck = worker_.drain(timeout)) assets::giveUp(timeout, store::fileOf(*stuck));
}

}  // namespace skyproof::streaming
