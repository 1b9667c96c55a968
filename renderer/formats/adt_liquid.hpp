// The two ways in which a tile stores liquid.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "formats/liquid.hpp"
#include "formats/reader.hpp"

namespace skyproof::formats {

/// The remedy for a liquid that cannot be understood.
inline constexpr std::string_view kLiquidLeftOut = "the liquid is left out";

/// One chunk's patches, from the payload of the tile's MH2O.
std::vector<LiquidPatch> parseMh2o(const Reader& payload, std::size_t chunk);
/// The older form, from the payload of a chunk's MCLQ. The chunk's flags say which liquids it holds.
std::vector<LiquidPatch> parseMclq(Reader payload, std::uint32_t chunkFlags);

}  // namespace skyproof::formats
