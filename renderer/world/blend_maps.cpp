#include "world/blend_maps.hpp"

#include <algorithm>

namespace skyproof::world {
namespace {

constexpr std::uint8_t kImageChannels = 4;

constexpr std::uint32_t channelOf(std::uint32_t texel, unsigned channel) {
    return texel >> (8 * channel) & 255U;
}

void fillChannel(BlendMaps::Image& image, unsigned channel, const formats::Coverage& coverage) {
    // A local copy cannot overlap the image, which lets the compiler work on many texels at a time.
    std::array<std::uint8_t, std::tuple_size_v<BlendMaps::Image>> values{};
    std::ranges::copy(coverage, values.begin());
    for (std::size_t i = 0; i < image.size(); ++i) image[i] |= std::uint32_t{values[i]} << (8 * channel);
}

}  // namespace

BlendSlot BlendMaps::add(const formats::TerrainChunk& chunk) {
    std::array<const formats::Coverage*, kImageChannels> maps{};
    for (std::size_t layer = 1; layer < chunk.layers.size(); ++layer) maps.at(layer - 1) = &chunk.layers[layer].alpha;
    if (!chunk.shadow.empty()) maps[BlendSlot::kShadow] = &chunk.shadow;

    const auto needed = kImageChannels - std::ranges::count(maps, nullptr);
    const auto roomy = std::ranges::find_if(freeChannels_, [&](int free) { return free >= needed; });
    BlendSlot slot{.image = std::uint8_t(roomy - freeChannels_.begin())};
    if (roomy == freeChannels_.end()) {
        images_.emplace_back();
        freeChannels_.push_back(kImageChannels);
    }
    for (std::size_t i = 0; i < maps.size(); ++i) {
        if (maps[i] == nullptr) continue;
        slot.channels[i] = kImageChannels - freeChannels_[slot.image]--;
        fillChannel(images_[slot.image], slot.channels[i], *maps[i]);
    }
    return slot;
}

BlendMaps::Image BlendMaps::unpacked(const BlendSlot& slot) const {
    const Image& shared = images_[slot.image];
    Image own{};
    for (unsigned to = 0; to < kImageChannels; ++to) {
        const unsigned from = slot.channels[to];
        if (from == BlendSlot::kNoChannel) continue;
        for (std::size_t i = 0; i < own.size(); ++i) own[i] |= channelOf(shared[i], from) << (8 * to);
    }
    return own;
}

bool BlendMaps::isShadowed(const BlendSlot& slot, int row, int column) const {
    const unsigned channel = slot.channels[BlendSlot::kShadow];
    const std::uint32_t texel = images_[slot.image][formats::gridIndex(row, column, formats::kCoverageSide)];
    return channel != BlendSlot::kNoChannel && channelOf(texel, channel) != 0;
}

}  // namespace skyproof::world
