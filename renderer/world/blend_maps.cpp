#include "world/blend_maps.hpp"

#include <algorithm>

namespace skyproof::world {
namespace {

constexpr std::uint8_t kImageChannels = 4;

template <typename Texel>
constexpr unsigned kChannelBits = 8 * sizeof(Texel) / kImageChannels;

template <typename Texel>
unsigned lowestBitOf(unsigned channel) {
    const bool swapsRedAndBlue = kChannelBits<Texel> == 4 && channel != 3;
    return kChannelBits<Texel> * (swapsRedAndBlue ? 2 - channel : channel);
}

/// One channel of a texel, widened to run from 0 to 255.
template <typename Texel>
std::uint32_t channelOf(Texel texel, unsigned channel) {
    constexpr std::uint32_t kTop = (1U << kChannelBits<Texel>)-1;
    return (std::uint32_t{texel} >> lowestBitOf<Texel>(channel) & kTop) * (255 / kTop);
}

template <typename Texel>
void fillChannel(BlendMaps::Image<Texel>& image, unsigned channel, const formats::Coverage& coverage) {
    // A local copy cannot overlap the image, which lets the compiler work on many texels at a time.
    BlendMaps::Image<std::uint8_t> values{};
    std::ranges::copy(coverage, values.begin());
    const unsigned shift = lowestBitOf<Texel>(channel);
    for (std::size_t i = 0; i < image.size(); ++i)
        image[i] |= Texel(unsigned{values[i]} >> (8 - kChannelBits<Texel>) << shift);
}

}  // namespace

BlendMaps::BlendMaps(formats::TerrainBlend blend) {
    if (blend == formats::TerrainBlend::Weighted) images_.emplace<Images<std::uint32_t>>();
    std::visit([](auto& images) { images.reserve(formats::kChunksPerTile); }, images_);
}

BlendSlot BlendMaps::add(const formats::TerrainChunk& chunk) {
    std::array<const formats::Coverage*, kImageChannels> maps{};
    for (std::size_t layer = 1; layer < chunk.layers.size(); ++layer) maps.at(layer - 1) = &chunk.layers[layer].alpha;
    if (!chunk.shadow.empty()) maps[BlendSlot::kShadow] = &chunk.shadow;

    const auto needed = kImageChannels - std::ranges::count(maps, nullptr);
    const auto roomy = std::ranges::find_if(freeChannels_, [&](int free) { return free >= needed; });
    BlendSlot slot{.image = std::uint8_t(roomy - freeChannels_.begin())};
    if (roomy == freeChannels_.end()) {
        std::visit([](auto& images) { images.emplace_back(); }, images_);
        freeChannels_.push_back(kImageChannels);
    }
    for (std::size_t i = 0; i < maps.size(); ++i) {
        if (maps[i] == nullptr) continue;
        slot.channels[i] = kImageChannels - freeChannels_[slot.image]--;
        std::visit([&](auto& images) { fillChannel(images[slot.image], slot.channels[i], *maps[i]); }, images_);
    }
    return slot;
}

std::span<const std::byte> BlendMaps::bytes() const {
    return std::visit([](const auto& images) { return std::as_bytes(std::span(images)); }, images_);
}

BlendMaps::Image<std::uint32_t> BlendMaps::unpacked(const BlendSlot& slot) const {
    const auto unpack = [&](const auto& images) {
        const auto shared = images[slot.image];  // A copy, as in fillChannel.
        Image<std::uint32_t> own{};
        for (unsigned to = 0; to < kImageChannels; ++to) {
            const unsigned from = slot.channels[to];
            if (from == BlendSlot::kNoChannel) continue;
            for (std::size_t i = 0; i < own.size(); ++i) own[i] |= channelOf(shared[i], from) << (8 * to);
        }
        return own;
    };
    return std::visit(unpack, images_);
}

bool BlendMaps::isShadowed(const BlendSlot& slot, int row, int column) const {
    const unsigned channel = slot.channels[BlendSlot::kShadow];
    const auto valueIn = [&](const auto& images) {
        return channelOf(images[slot.image][formats::gridIndex(row, column, formats::kCoverageSide)], channel);
    };
    return channel != BlendSlot::kNoChannel && std::visit(valueIn, images_) != 0;
}

}  // namespace skyproof::world
