#include "world/blend_maps.hpp"

#include <cstring>

#include <gmock/gmock.h>

namespace skyproof::world {
namespace {

using formats::TerrainBlend;

constexpr std::size_t kMapTexels = formats::kCoverageSide * formats::kCoverageSide;

/// Its maps differ from each other, and from those of another seed. Four bits hold their values.
formats::TerrainChunk paintedChunk(std::size_t alphas, bool hasShadow, std::size_t seed) {
    formats::TerrainChunk chunk;
    chunk.layers.resize(alphas + 1);
    for (std::size_t i = 0; i < kMapTexels; ++i) {
        for (std::size_t layer = 1; layer <= alphas; ++layer)
            chunk.layers[layer].alpha.push_back(std::uint8_t((i + 5 * layer + seed) % 16 * 17));
        if (hasShadow) chunk.shadow.push_back((i + seed) % 3 == 0 ? 255 : 0);
    }
    return chunk;
}

void expectHolds(const BlendMaps& maps, const BlendSlot& slot, const formats::TerrainChunk& chunk) {
    BlendMaps::Image<std::uint32_t> expected{};
    for (std::size_t i = 0; i < kMapTexels; ++i) {
        for (std::size_t layer = 1; layer < chunk.layers.size(); ++layer)
            expected[i] |= std::uint32_t{chunk.layers[layer].alpha[i]} << (8 * (layer - 1));
        if (!chunk.shadow.empty()) expected[i] |= std::uint32_t{chunk.shadow[i]} << 24U;
    }
    EXPECT_EQ(maps.unpacked(slot), expected);
    for (int column = 0; column < 3; ++column)
        EXPECT_EQ(maps.isShadowed(slot, 1, column), expected[formats::kCoverageSide + column] >> 24U != 0);
}

TEST(BlendMaps, GiveEachChunkItsOwnMapsBackFromFullImages) {
    for (const auto& [blend, texelBytes] : {std::pair(TerrainBlend::Painted, 2U), {TerrainBlend::Weighted, 4U}}) {
        BlendMaps maps(blend);
        std::vector<std::pair<BlendSlot, formats::TerrainChunk>> added;
        for (std::size_t kind = 0; kind < 8; ++kind) {
            const formats::TerrainChunk chunk = paintedChunk(3 - kind / 2, kind % 2 == 0, kind);
            added.emplace_back(maps.add(chunk), chunk);
        }
        for (const auto& [slot, chunk] : added) expectHolds(maps, slot, chunk);
        // 4 + 3 + 3 + 2 + 2 + 1 + 1 + 0 maps fill four images exactly.
        EXPECT_EQ(maps.bytes().size(), 4 * kMapTexels * texelBytes);
    }
}

TEST(BlendMaps, KeepEveryBitOfAnEightBitAlpha) {
    formats::TerrainChunk chunk = paintedChunk(1, false, 0);
    for (std::size_t i = 0; i < kMapTexels; ++i) chunk.layers[1].alpha[i] = std::uint8_t(i);
    BlendMaps maps(TerrainBlend::Weighted);
    maps.add(paintedChunk(1, true, 1));
    expectHolds(maps, maps.add(chunk), chunk);
}

TEST(BlendMaps, LayFourBitChannelsOutAsBgra) {
    BlendMaps maps(TerrainBlend::Painted);
    maps.add(paintedChunk(3, true, 0));
    std::uint16_t first = 0;
    std::memcpy(&first, maps.bytes().data(), sizeof first);
    EXPECT_EQ(first, 0xF5AF);  // The shadow, and then the alphas 5, 10 and 15.
}

}  // namespace
}  // namespace skyproof::world
