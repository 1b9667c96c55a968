#include "store/asset_store.hpp"

#include <atomic>
#include <future>
#include <thread>

#include <gmock/gmock.h>

#include <skyproof/error.hpp>

namespace skyproof::store {
namespace {

constexpr std::size_t kAssetBytes = 1'000'000;

AssetKey keyOf(int number) {
    return TextureKey{assets::AssetName(std::to_string(number))};
}

/// Its assets take a megabyte each.
struct CountingStore {
    std::atomic<int> decoded = 0;
    AssetStore store{[this](const AssetKey& /*key*/) {
        ++decoded;
        auto asset = std::make_shared<Asset>();
        asset->otherBytes = kAssetBytes - sizeof(Asset);
        return asset;
    }};
};

TEST(AssetStore, DecodesOnceHoweverManyThreadsAsk) {
    CountingStore counting;
    {
        std::vector<std::jthread> threads(8);
        for (std::jthread& thread : threads) {
            thread = std::jthread([&] {
                for (int i = 0; i < 2000; ++i) EXPECT_NE(counting.store.get(keyOf(i % 20)), nullptr);
            });
        }
    }
    EXPECT_EQ(counting.decoded, 20);
}

TEST(AssetStore, TryingNeverDecodes) {
    CountingStore counting;
    EXPECT_EQ(counting.store.tryGet(keyOf(1)), nullptr);
    EXPECT_EQ(counting.decoded, 0);
    const AssetPtr asset = counting.store.get(keyOf(1));
    EXPECT_EQ(counting.store.tryGet(keyOf(1)), asset);
}

TEST(AssetStore, DropsTheLongestUnusedAndNeverOneInUse) {
    CountingStore counting;
    const AssetStore& store = counting.store;
    store.setAllowance(2 * kAssetBytes);
    const AssetPtr held = store.get(keyOf(0));
    for (const int number : {1, 2, 3, 1, 4}) store.get(keyOf(number));

    EXPECT_EQ(store.usage().cachedBytes, 3 * kAssetBytes) << "the allowance, and the room of the one that was in use";
    EXPECT_EQ(store.tryGet(keyOf(2)), nullptr);
    for (const int number : {0, 1, 3, 4}) EXPECT_NE(store.tryGet(keyOf(number)), nullptr) << number;
}

TEST(AssetStore, AnAssetInUseOutlivesClearingAndTheStoreItself) {
    AssetPtr held;
    {
        CountingStore counting;
        held = counting.store.get(keyOf(1));
        counting.store.clear();
        EXPECT_NE(counting.store.get(keyOf(1)), held);
        EXPECT_EQ(counting.store.usage().cachedBytes, kAssetBytes);
    }
    EXPECT_EQ(held->memoryBytes(), kAssetBytes);
}

TEST(AssetStore, AFaultOfTheMachineIsNotRemembered) {
    const AssetStore store([first = std::make_shared<bool>(true)](const AssetKey& /*key*/) {
        if (std::exchange(*first, false)) throw MachineError("no memory");
        return std::make_shared<Asset>();
    });
    EXPECT_THROW(store.get(keyOf(1)), MachineError);
    EXPECT_NE(store.get(keyOf(1)), nullptr);
}

TEST(AssetStore, GivesUpByNameOnADecodeThatNeverEnds) {
    std::promise<void> gate;
    const AssetStore store(
        [opened = gate.get_future().share()](const AssetKey& /*key*/) {
            opened.wait();
            return std::make_shared<Asset>();
        },
        Milliseconds(1));
    EXPECT_THAT([&] { store.get(keyOf(77)); }, testing::ThrowsMessage<MachineError>(testing::HasSubstr("for 77")));
    gate.set_value();
    store.getUntimed(keyOf(77));
}

}  // namespace
}  // namespace skyproof::store
