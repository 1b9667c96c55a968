// A tile's alpha and shadow maps, packed into the channels of as few RGBA images as will hold them.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "formats/adt.hpp"
#include "world/page_allocator.hpp"

namespace skyproof::world {

/// Where one chunk's maps lie. They are all in one image, so that a shader reads them with one sample.
struct BlendSlot {
    static constexpr std::uint8_t kNoChannel = 4;
    static constexpr std::size_t kShadow = 3;

    std::uint8_t image = 0;
    /// The channels of the alphas of layers 1 to 3, and of the shadow.
    std::array<std::uint8_t, 4> channels{kNoChannel, kNoChannel, kNoChannel, kNoChannel};

    bool isEmpty() const { return channels == BlendSlot().channels; }
};

class BlendMaps {
public:
    /// Each texel is a word, with red in the low byte.
    using Image = std::array<std::uint32_t, formats::kCoverageSide * formats::kCoverageSide>;

    BlendMaps() { images_.reserve(formats::kChunksPerTile); }

    /// Puts a chunk's maps into the first image that has enough channels free.
    BlendSlot add(const formats::TerrainChunk& chunk);

    std::span<const Image> images() const { return images_; }
    /// A chunk's maps alone, in the order of `BlendSlot::channels`. Those that it lacks are zero.
    Image unpacked(const BlendSlot& slot) const;
    bool isShadowed(const BlendSlot& slot, int row, int column) const;

private:
    std::vector<Image, PageAllocator<Image>> images_;
    std::vector<std::uint8_t> freeChannels_;  ///< How many each image has left.
};

}  // namespace skyproof::world
