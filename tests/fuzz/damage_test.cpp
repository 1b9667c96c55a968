// A short, seeded stand-in for the fuzzers.

#include <random>

#include <gtest/gtest.h>

#include "fuzz/target.hpp"
#include "support/objects.hpp"

namespace skyproof::fuzz {
namespace {

/// Cuts one of the files short, or writes awkward numbers into it, most often into its header.
Bytes damaged(const Bytes& seed, std::mt19937& random) {
    constexpr std::size_t kHeaderBytes = 320;
    Files files = split(seed);
    Bytes& file = files[random() % files.size()];
    if (file.size() < 8 || random() % 5 == 0) {
        file.resize(random() % (file.size() + 1));
        return joined(files);
    }
    for (const std::size_t reach : {std::min(kHeaderBytes, file.size()), file.size()}) {
        const auto words = std::to_array<std::uint32_t>(
            {0, ~0U, 0x7F7FFFFF, 0x7FC00000, 0x80000000, std::uint32_t(random() % 999), std::uint32_t(random())});
        const std::size_t offset = random() % (reach - 4) / 2 * 2;
        file = test::patched(std::move(file), offset, words[random() % words.size()]);
    }
    return joined(files);
}

std::vector<std::string> targetNames() {
    std::vector<std::string> names;
    for (const Target& target : allTargets()) names.push_back(target.name);
    return names;
}

class Damage : public testing::TestWithParam<std::string> {};

TEST_P(Damage, IsRefusedByNameOrHarmless) {
    const Target& target = targetNamed(GetParam());
    std::vector<Bytes> seeds = seedsOf(target);
    seeds.resize(std::min<std::size_t>(seeds.size(), 100));
    std::erase_if(seeds, [&](const Bytes& seed) { return !attempt(target, seed).empty(); });
    ASSERT_FALSE(seeds.empty()) << "no seed is read, so a fuzzer would get nowhere";

    std::mt19937 random(335);
    int refused = 0;
    for (int round = 0; round < 400; ++round) {
        SCOPED_TRACE(round);
        refused += int(!attempt(target, damaged(seeds[random() % seeds.size()], random)).empty());
    }
    EXPECT_GT(refused, 20);
}

INSTANTIATE_TEST_SUITE_P(EveryParser, Damage, testing::ValuesIn(targetNames()),
                         [](const auto& each) { return each.param; });

}  // namespace
}  // namespace skyproof::fuzz
