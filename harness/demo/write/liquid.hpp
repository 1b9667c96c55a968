// A tile's liquids, in the newer form (MH2O) and the older (MCLQ).
#pragma once

#include <span>
#include <vector>

#include "demo/write/writer.hpp"
#include "formats/liquid.hpp"

namespace skyproof::demo {

using Liquid = formats::LiquidTypeId;

/// One liquid over one chunk's 9 x 9 vertices.
struct ChunkLiquid {
    Liquid liquid = Liquid::Water;
    std::uint64_t wetCells = 0;  ///< Bit 8 * row + column.
    std::array<float, 81> heights{};
    std::array<u8, 81> depths{};
};

/// A chunk's pools, one for each liquid, in the order of their ids.
using ChunkLiquids = std::vector<ChunkLiquid>;

Writer encodeMh2o(std::span<const ChunkLiquids> chunks);
Writer encodeMclq(const ChunkLiquids& pools, int chunk);

}  // namespace skyproof::demo
