#include "demo/cache.hpp"

#include <atomic>
#include <future>

#include <gmock/gmock.h>

#include <skyproof/error.hpp>

#include "files/files.hpp"
#include "support/files.hpp"

namespace skyproof::demo {
namespace {

using Path = std::filesystem::path;

class DemoCache : public testing::Test {
protected:
    Path ask(const std::vector<Path>& roots) {
        return cachedFolder(roots, "world", [&](const Path& folder) {
            ++fills_;
            files::write(folder / "deep" / "a file.txt", "content");
            EXPECT_FALSE(exists(folder.parent_path() / "world" / "deep" / "a file.txt"))
                << "it shows before it is whole";
        });
    }

    test::ScratchFolder scratch_;
    Path root_ = scratch_.path() / "cache";
    std::atomic<int> fills_ = 0;
};

TEST_F(DemoCache, OfManyWhoAskAtOnceOneDoesTheWork) {
    std::vector<std::future<Path>> askers(6);
    for (auto& asker : askers) asker = std::async(std::launch::async, [&] { return ask({root_}); });
    for (auto& asker : askers) EXPECT_EQ(files::readText(asker.get() / "deep" / "a file.txt", 100), "content");
    EXPECT_EQ(fills_, 1);
}

TEST_F(DemoCache, AFolderThatLostAFileIsMadeAgain) {
    const Path file = ask({root_}) / "deep" / "a file.txt";
    files::remove(file);
    ask({root_});
    EXPECT_TRUE(exists(file));
    EXPECT_EQ(fills_, 2);
}

TEST_F(DemoCache, WhatAKilledProcessLeftIsClearedAway) {
    const Path left = scratch_.put("cache/world.partial/stale.txt", "half");
    EXPECT_FALSE(exists(ask({root_}) / "stale.txt"));
    EXPECT_FALSE(exists(left));
}

TEST_F(DemoCache, ARootThatCannotBeWrittenIsPassedOver) {
    const Path blocked = scratch_.put("plain file", "") / "cache";
    EXPECT_EQ(ask({blocked, root_}), root_ / "world");
    EXPECT_THAT([&] { ask({blocked}); }, testing::ThrowsMessage<MachineError>(testing::HasSubstr(blocked.string())));
}

TEST_F(DemoCache, AFailureLeavesNothingBehind) {
    const auto failing = [](const Path& folder) {
        files::write(folder / "first.txt", "content");
        throw MachineError("the disk is full");
    };
    EXPECT_THAT([&] { cachedFolder(std::array{root_}, "world", failing); },
                testing::ThrowsMessage<MachineError>(testing::HasSubstr("the disk is full")));
    EXPECT_FALSE(exists(root_ / "world"));
    EXPECT_FALSE(exists(root_ / "world.partial"));
}

}  // namespace
}  // namespace skyproof::demo
