#include "streaming/preloader.hpp"

#include <thread>

#include <gmock/gmock.h>

#include <skyproof/error.hpp>

#include "world/coordinates.hpp"

namespace skyproof::streaming {
namespace {

using namespace std::chrono_literals;

const AssetKey kGroundTexture = store::TextureKey{assets::AssetName("ground.blp")};

/// The tile 10, 10 cannot be decoded, and every other needs one texture.
AssetPtr tileOrTexture(const AssetKey& key) {
    auto asset = std::make_shared<store::Asset>();
    asset->otherBytes = 1000;
    if (const auto* tile = std::get_if<store::TileAssetKey>(&key)) {
        if (tile->tile == TileKey{10, 10}) throw MachineError("the disk is gone");
        asset->need(kGroundTexture);
    }
    return asset;
}

TEST(Preloaders, HoldWhatTheTilesNeedUntilTheyAreStopped) {
    const store::AssetStore store(tileOrTexture);
    const Scene scene{.map = {"Isle"}};
    formats::Wdt wdt;
    wdt.present.set();
    const auto keyAt = [&](TileKey tile) {
        return store::tileKey(scene.map, tile, wdt.blend, store::partsShownBy(scene));
    };

    Preloader preloader(store);
    preloader.start(wdt, scene, {world::tileCorner({10, 10}) + glm::dvec3(-100, -100, 0)});
    for (int tries = 0; tries < 6000 && !store.tryGet(keyAt({11, 11})); ++tries) std::this_thread::sleep_for(10ms);
    EXPECT_TRUE(store.tryGet(kGroundTexture));
    EXPECT_EQ(store.usage().cachedBytes, 0);

    preloader.stop(60s);
    EXPECT_GT(store.usage().cachedBytes, 0);
    EXPECT_FALSE(store.tryGet(keyAt({20, 20})));
    EXPECT_THROW(store.get(keyAt({10, 10})), MachineError);
}

}  // namespace
}  // namespace skyproof::streaming
