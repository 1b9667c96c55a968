// A tile's alpha and shadow maps, packed into the channels of as few RGBA images as will hold them.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <variant>
#include <vector>

#include "formats/adt.hpp"
#include "world/page_allocator.hpp"

namespace skyproof::world {

/// Where one chunk's maps lie. They are all in one image, so that a shader reads them with one sample.
struct BlendSlot {
    static constexpr std::uint8_t kNoChannel = 4;
    static constexpr std::size_t kShadow = 3;

    std::uint8_t image = 0;
    /// The channels of the alphas of layers 1 to 3, and of the shadow: 0 for red, up to 3 for alpha.
    std::array<std::uint8_t, 4> channels{kNoChannel, kNoChannel, kNoChannel, kNoChannel};

    bool isEmpty() const { return channels == BlendSlot().channels; }
};

class BlendMaps {
public:
    /// From the lowest bits up, a 32-bit texel holds RGBA and a 16-bit one BGRA, which is how drivers store them.
    template <typename Texel>
    using Image = std::array<Texel, formats::kCoverageSide * formats::kCoverageSide>;

    /// A channel has 4 bits or 8, as the map's own alpha maps have.
    explicit BlendMaps(formats::TerrainBlend blend);

    /// Puts a chunk's maps into the first image that has enough channels free.
    BlendSlot add(const formats::TerrainChunk& chunk);

    /// The images, one after another.
    std::span<const std::byte> bytes() const;
    /// A chunk's maps alone, as bytes in the order of `BlendSlot::channels`. Those that it lacks are zero.
    Image<std::uint32_t> unpacked(const BlendSlot& slot) const;
    bool isShadowed(const BlendSlot& slot, int row, int column) const;

private:
    template <typename Texel>
    using Images = std::vector<Image<Texel>, PageAllocator<Image<Texel>>>;

    std::variant<Images<std::uint16_t>, Images<std::uint32_t>> images_;
    std::vector<std::uint8_t> freeChannels_;  ///< The number of unused channels in each image.
};

}  // namespace skyproof::world
